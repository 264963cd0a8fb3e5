package targets

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Gates returns the function that gives a new pod's readiness gates: those of the backend's bindings that will make
// it a target.
func (l *Lane) Gates(backend Backend) func(context.Context, *corev1.Pod) ([]corev1.PodConditionType, error) {
	return func(ctx context.Context, pod *corev1.Pod) ([]corev1.PodConditionType, error) {
		return l.gates(ctx, backend.Traits(), pod)
	}
}

func (l *Lane) gates(ctx context.Context, traits Traits, pod *corev1.Pod) (gates []corev1.PodConditionType, err error) {
	listErr := l.each(ctx, func(r request, b Binding) {
		if l.Backends[r.Backend].Traits().Name != traits.Name {
			return
		}
		gate := traits.gate(r.Name)
		// A binding that has no group would never open its gate, and too long a name would make the pod invalid.
		if !b.Gated || b.Status.TargetGroupARN == "" && b.Status.Conditions != nil || b.Object.GetDeletionTimestamp() != nil || len(validation.IsQualifiedName(gate)) > 0 {
			return
		}
		service := cached[corev1.Service](ctx, l.kube, pod.Namespace, b.Service, &err)
		if service != nil && len(service.Spec.Selector) > 0 && labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(pod.Labels)) {
			gates = append(gates, corev1.PodConditionType(gate))
		}
	}, client.InNamespace(pod.Namespace))
	slices.Sort(gates)
	return slices.Compact(gates), cmp.Or(listErr, err)
}

func (p *pass) gate() corev1.PodConditionType {
	return corev1.PodConditionType(p.traits.gate(p.request.Name))
}

// awaitsGate is false once the gate has opened: from then on the load balancer itself avoids an unhealthy pod.
func (p *pass) awaitsGate(e Endpoint) bool {
	if e.Pod == nil || p.Object.GetDeletionTimestamp() != nil {
		return false
	}
	gate, gated := e.Pod.gate(p.gate())
	return gated && !gate.open()
}

// pollInterval grows with the wait, so that a pod that never gets healthy costs little.
func (p *pass) pollInterval() time.Duration {
	if p.pending.IsZero() {
		p.pending = time.Now()
	}
	return max(p.PollPeriod, min(time.Since(p.pending)/4, p.MaxPollPeriod))
}

// updateGates copies AWS's verdict to the pods that wait for it. health is nil if it was not read in this pass.
func (p *pass) updateGates(ctx context.Context, wanted []Endpoint, health map[Target]Health) error {
	var errs []error
	for _, e := range wanted {
		if !p.awaitsGate(e) {
			continue
		}
		p.after(p.pollInterval() - time.Since(p.polled))
		verdict, read := health[e.Target]
		if read {
			p.update(p.request, func(s *state) { s.idle = verdict.Idle })
			verdict.Serving = verdict.Serving || verdict.Idle && !p.servedElsewhere(ctx, e.Pod, true)
		}
		if !p.roster.present[e.Target] {
			verdict, read = Health{Reason: "Target.NotRegistered", Message: "The target could not be registered; see the binding " + p.request.Name}, true
		}
		if read {
			errs = append(errs, p.setGate(ctx, e.Pod, verdict))
		}
	}
	return errors.Join(errs...)
}

// servedElsewhere reports whether another binding will open a pod's shared gate. With inUse, one whose group is
// known to be idle does not count.
func (p *pass) servedElsewhere(ctx context.Context, pod *Pod, inUse bool) bool {
	return p.traits.SharedGate != "" && slices.ContainsFunc(p.ofPod(ctx, pod), func(r request) bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		s := p.states[r]
		return r.Backend == p.request.Backend && r != p.request && (s == nil || !s.retiring && (!inUse || !s.idle))
	})
}

func (p *pass) setGate(ctx context.Context, pod *Pod, verdict Health) error {
	status := corev1.ConditionFalse
	if verdict.Serving {
		status = corev1.ConditionTrue
	}
	was, _ := pod.gate(p.gate())
	if was.status == status && was.reason == verdict.Reason {
		return nil
	}
	gate := corev1ac.PodCondition().WithType(p.gate()).WithStatus(status).WithReason(verdict.Reason).WithMessage(verdict.Message)
	if was.status != status {
		gate.WithLastTransitionTime(metav1.Now())
	}
	// The UID makes the patch fail on a new pod of the same name.
	patch, err := json.Marshal(new(corev1ac.PodApplyConfiguration).WithUID(pod.uid).WithStatus(corev1ac.PodStatus().WithConditions(gate)))
	if err != nil {
		return err
	}
	named := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.namespace, Name: pod.name}}
	if err := p.kube.Status().Patch(ctx, named, client.RawPatch(types.StrategicMergePatchType, patch)); !apierrors.IsInvalid(err) {
		return client.IgnoreNotFound(err)
	}
	return nil
}

func (p *pass) gatedPods(ctx context.Context) []*Pod {
	return slices.DeleteFunc(p.pods.awaiting(p.request.Namespace, p.gate()), func(pod *Pod) bool { return p.servedElsewhere(ctx, pod, false) })
}

func (p *pass) openAllGates(ctx context.Context) (err error) {
	for _, pod := range p.gatedPods(ctx) {
		err = errors.Join(err, p.setGate(ctx, pod, Health{Serving: true, Reason: "BindingDeleted", Message: "There is no target group to wait for"}))
	}
	return err
}

// openOrphanedGates frees the pods whose gate names a binding that does not exist. Such a gate belongs to no
// stack, so any replica does this, after giving the binding time to appear.
func (p *pass) openOrphanedGates(ctx context.Context) error {
	// A shared gate names no binding. It was opened when the last one retired.
	if p.traits.SharedGate != "" || len(p.gatedPods(ctx)) == 0 {
		p.forget(p.request)
		return nil
	}
	m := p.recall(p.request, identity{})
	m.missingSince = cmp.Or(m.missingSince, time.Now())
	if left := p.retryPeriod() - time.Since(m.missingSince); left > 0 {
		p.after(left)
		return nil
	}
	return p.openAllGates(ctx)
}
