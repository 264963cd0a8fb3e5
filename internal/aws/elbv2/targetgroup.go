package elbv2

import "github.com/moorline/moorline/internal/stack"

// TargetGroup is a target group in the cluster's VPC.
type TargetGroup struct {
	// Targets bring their own ports, so a new Port is no reason for a new group.
	Name string `stack:"create"`
	Port int32  `stack:"create"`
	IPv6 bool   `stack:"create"`

	TargetType string `stack:"replace"`
	Protocol   string `stack:"replace"`
	// ProtocolVersion is empty for an NLB.
	ProtocolVersion string `stack:"replace"`

	HealthCheck HealthCheck
	Attributes  map[string]string `stack:"keys"`
}

// Kind implements stack.Spec.
func (TargetGroup) Kind() string { return "elbv2.TargetGroup" }

// HealthCheck is how a target group checks its targets.
type HealthCheck struct {
	Protocol string
	// Port is a number or traffic-port.
	Port string
	// Path and Codes are empty for a TCP check. Codes are gRPC codes in a gRPC
	// target group.
	Path  string
	Codes string

	IntervalSeconds    int32
	TimeoutSeconds     int32
	HealthyThreshold   int32
	UnhealthyThreshold int32
}

// ALBTarget makes an ALB the one target of a target group of type alb.
type ALBTarget struct {
	TargetGroup  stack.Ref `stack:"parent"`
	LoadBalancer stack.Ref
	Port         int32
}

// Kind implements stack.Spec.
func (ALBTarget) Kind() string { return "elbv2.ALBTarget" }
