// Package binding holds the resource kinds whose resources are bindings, of ELB
// or of Lattice: a stack stores one for each target group that it makes,
// and the targets lane takes it from there. It also holds what the lane, the
// sources and the shared stacks agree on about a binding, and imports none of them.
package binding

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	"github.com/moorline/moorline/internal/stack"
)

// Binding is the TargetGroupBinding of one of a stack's target groups.
type Binding struct {
	TargetGroup stack.Ref `stack:"guard"`
	Namespace   string    `stack:"replace"`
	// Name stays for as long as the target group does, and the binding stays
	// when its group is rebuilt under the same name: running pods' readiness
	// gates hold the name for life.
	Name string `stack:"replace"`
	// Labels are the predecessor's stack labels; see [Labels].
	Labels      map[string]string `stack:"keys"`
	Annotations map[string]string `stack:"keys"`
	// Stack is filled in by the kind.
	Stack string

	Service     string
	ServicePort intstr.IntOrString
	// These three repeat the target group's own settings.
	TargetType v1beta1.TargetType          `stack:"create"`
	Protocol   string                      `stack:"create"`
	Family     v1beta1.TargetIPAddressType `stack:"create"`

	// NodeLabels and NodeExpressions make up the node selector.
	NodeLabels      map[string]string
	NodeExpressions []metav1.LabelSelectorRequirement
	MultiCluster    bool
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

func (b Binding) id() string { return b.Namespace + "/" + b.Name }

func (b Binding) group() stack.Ref { return b.TargetGroup }
