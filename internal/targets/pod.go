package targets

import (
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/kube"
)

// Pod is what the controller keeps of every pod in the cluster. An empty corev1.Pod alone is eight times the size.
// It is shared and must not be modified.
type Pod struct {
	namespace, name, version string
	uid                      types.UID
	node                     string
	// addresses holds one of each family at most.
	addresses []netip.Addr
	// ending is set from the first signs of termination.
	ending          bool
	containersReady bool
	// hostNetwork says that its addresses are its node's, which other pods have too.
	hostNetwork bool
	gates       []gate
	ports       []namedPort
	serverIDs   serverIDs
}

// gate is a readiness gate, with the state of its condition.
type gate struct {
	kind   corev1.PodConditionType
	status corev1.ConditionStatus
	reason string
}

type namedPort struct {
	name   string
	number int32
}

func (o *Options) newPod(pod *corev1.Pod) *Pod {
	state := func(kind corev1.PodConditionType) gate {
		for _, c := range pod.Status.Conditions {
			if c.Type == kind {
				return gate{kind, c.Status, c.Reason}
			}
		}
		return gate{kind: kind}
	}
	p := &Pod{
		namespace: awsclient.Shared(pod.Namespace), name: pod.Name, version: pod.ResourceVersion, uid: pod.UID,
		node: awsclient.Shared(pod.Spec.NodeName),
		// A node that shuts down deletes no pod; it only marks them.
		ending: pod.DeletionTimestamp != nil || state(corev1.DisruptionTarget).open() ||
			pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded,
		containersReady: state(corev1.ContainersReady).open(), hostNetwork: pod.Spec.HostNetwork, serverIDs: serverIDsOf(pod, o.ServerIDVariable),
	}
	for _, ip := range pod.Status.PodIPs {
		address, err := netip.ParseAddr(ip.IP)
		if err == nil {
			p.addresses = append(p.addresses, address)
		}
	}
	for _, g := range pod.Spec.ReadinessGates {
		p.gates = append(p.gates, state(g.ConditionType))
	}
	for _, port := range kube.ContainerPorts(pod) {
		if port.Name != "" {
			p.ports = append(p.ports, namedPort{awsclient.Shared(port.Name), port.ContainerPort})
		}
	}
	return p
}

func (g gate) open() bool { return g.status == corev1.ConditionTrue }

func (p *Pod) gate(kind corev1.PodConditionType) (gate, bool) {
	i := slices.IndexFunc(p.gates, func(g gate) bool { return g.kind == kind })
	if i >= 0 {
		return p.gates[i], true
	}
	return gate{}, false
}

func (p *Pod) closedGates() (kinds []string) {
	for _, g := range p.gates {
		if !g.open() && !p.ending {
			kinds = append(kinds, string(g.kind))
		}
	}
	return kinds
}

// differs reports whether a new version changes anything that the controller reads.
func (p *Pod) differs(o *Pod) bool {
	return p.uid != o.uid || p.node != o.node || p.ending != o.ending || p.containersReady != o.containersReady ||
		!slices.Equal(p.gates, o.gates) || !slices.Equal(p.ports, o.ports) || !slices.Equal(p.addresses, o.addresses)
}

// GetObjectMeta lets an informer store it.
func (p *Pod) GetObjectMeta() metav1.Object {
	return &metav1.ObjectMeta{Namespace: p.namespace, Name: p.name, ResourceVersion: p.version, UID: p.uid}
}

// GetObjectKind implements runtime.Object.
func (*Pod) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject implements runtime.Object.
func (p *Pod) DeepCopyObject() runtime.Object { return new(*p) }
