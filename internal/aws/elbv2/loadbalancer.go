package elbv2

import "github.com/moorline/moorline/internal/stack"

// DNSName is the key of a load balancer's DNS name among its outputs.
const DNSName = "dnsName"

// LoadBalancer is an ALB or an NLB.
type LoadBalancer struct {
	Name              string `stack:"create"`
	CustomerOwnedPool string `stack:"create"`

	Type   string `stack:"replace"`
	Scheme string `stack:"replace"`

	IPAddressType string
	Subnets       stack.Set[string]
	// Addresses, if set, has an entry for each of Subnets. It is sent whenever
	// they are but never compared: AWS cannot change an address in a subnet.
	Addresses []SubnetMapping `stack:"create"`
	// SourceNAT is an NLB's EnablePrefixForIpv6SourceNat.
	SourceNAT bool
	// IPAMPool is detached when empty.
	IPAMPool string

	// SecurityGroups is empty for an NLB that has none.
	SecurityGroups stack.Set[stack.Ref]
	// PrivateLinkRules is EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic:
	// on or off.
	PrivateLinkRules string `stack:"optional"`

	// Capacity is the reserved capacity units; 0 ends the reservation.
	Capacity   *int32            `stack:"optional"`
	Attributes map[string]string `stack:"keys"`
}

// Kind implements stack.Spec.
func (LoadBalancer) Kind() string { return "elbv2.LoadBalancer" }

// SubnetMapping is a subnet and, for an NLB, the fixed addresses in it.
type SubnetMapping struct {
	SubnetID        string
	AllocationID    string
	PrivateIPv4     string
	IPv6            string
	SourceNATPrefix string
}

// Live is what translation keeps from a load balancer that exists.
type Live struct {
	Scheme         string
	Subnets        []string
	SecurityGroups []string
}
