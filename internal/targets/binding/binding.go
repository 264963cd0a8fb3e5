// Package binding holds the resource kind whose resources are
// TargetGroupBindings: a stack stores one for each target group that it makes,
// and the targets lane takes it from there.
package binding

import (
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	"github.com/moorline/moorline/internal/stack"
)

// Binding is the TargetGroupBinding of one of a stack's target groups.
type Binding struct {
	TargetGroup stack.Ref `stack:"guard,replace"`
	Namespace   string    `stack:"replace"`
	// Name is never changed: running pods' readiness gates hold it for life.
	Name   string            `stack:"create"`
	Labels map[string]string `stack:"keys"`

	Service     string
	ServicePort intstr.IntOrString
	// These three repeat the target group's own settings.
	TargetType v1beta1.TargetType          `stack:"create"`
	Protocol   string                      `stack:"create"`
	Family     v1beta1.TargetIPAddressType `stack:"create"`

	// NodeLabels are the node selector's matchLabels.
	NodeLabels   map[string]string
	MultiCluster bool
	// Networking is empty when the targets' security groups are not ours to open.
	Networking stack.Set[Rule]
}

// Kind implements stack.Spec.
func (Binding) Kind() string { return "TargetGroupBinding" }

// Key implements stack.Keyed: a target group has one binding.
func (b Binding) Key() string { return string(b.TargetGroup) }

// Rule admits a security group, or else some address ranges, on some ports.
type Rule struct {
	Group  stack.Ref
	Ranges stack.Set[string]
	Ports  stack.Set[v1beta1.NetworkingPort]
}
