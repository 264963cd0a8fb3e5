package ec2

import "github.com/moorline/moorline/internal/stack"

// SecurityGroup is a group in the cluster's VPC whose inbound rules are all ours.
type SecurityGroup struct {
	Name        string `stack:"create"`
	Description string `stack:"create"`
	Inbound     stack.Set[Permission]
}

// Kind implements stack.Spec.
func (SecurityGroup) Kind() string { return "ec2.SecurityGroup" }

// Permission admits one source on one range of ports.
type Permission struct {
	// Protocol is tcp, udp, icmp or icmpv6. For the last two, FromPort is the
	// message's type and ToPort its code.
	Protocol string
	FromPort int32
	ToPort   int32
	// Source is an address range without host bits, a prefix list (pl-...) or a
	// security group (sg-...).
	Source      string
	Description string
}
