package targets

// This file answers, for `moorline plan`, what a reconcile would do about a binding. It writes nothing.

import (
	"cmp"
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/targets/binding"
)

// ForecastIndex is the index that the client of [Config.Forecast] needs, besides those of the bindings' sources.
var ForecastIndex = source.Index{Object: &discoveryv1.EndpointSlice{}, Field: byService, Values: serviceOfSlice}

// Forecast is what would become of a binding.
type Forecast struct {
	// Refusal is why it would not be served as it is written, and Reason what its condition would call that.
	Refusal error
	Reason  plan.Reason
	// NoBackend says that the refusal is for a missing Service or port.
	NoBackend bool
	// Warning is what its condition would say although it is served.
	Warning string

	// Instances says that the targets are nodes.
	Instances        bool
	Wanted, Register []Endpoint
	Deregister       []Target
	// Rules are those that the targets' security groups would need, if RulesAreKnown.
	Rules         []v1beta1.SecurityGroupRule
	RulesAreKnown bool
}

// PodName returns the name of the pod behind an endpoint, or "".
func (e Endpoint) PodName() string {
	if e.Pod == nil {
		return ""
	}
	return e.Pod.name
}

// Forecast says what would become of a binding, which need not exist. A stack's binding whose status names no target
// group is taken to get a new one. Of the Config it needs only Options, Network and FailOpen.
func (c Config) Forecast(ctx context.Context, cluster client.Client, backend Backend, obj client.Object) (f Forecast) {
	r := &reconciliation{
		Controller: &Controller{Config: c, kube: cluster, states: map[request]*state{}, watchful: map[request]*state{}},
		request:    request{backend, client.ObjectKeyFromObject(obj)}, traits: backend.Traits(), memory: &memory{},
	}
	r.setStored(obj)
	f.Warning = opensNothing(r.Networking)
	f.Refusal = r.forecast(ctx, &f)
	if f.Refusal != nil {
		f.Reason = reasonOf(f.Refusal)
		f.NoBackend = f.Reason == binding.ReasonNoBackend
	}
	return f
}

func (r *reconciliation) forecast(ctx context.Context, f *Forecast) (err error) {
	r.memory.group, err = r.request.Backend.Open(ctx, r.Binding)
	if err != nil {
		return err
	}
	group := r.memory.group.Info()
	f.Instances = group.Instances
	if err := r.checkRivals(ctx, group.ARN); err != nil {
		return err
	}
	if err := r.loadPods(ctx); err != nil {
		return err
	}
	var problem error
	r.Status.Service = lastGoodService(r.Binding, r.traits.Finalizer)
	f.Wanted, problem = r.wantedTargets(ctx)
	wantedIsKnown := problem == nil || plan.ReasonOf(problem) == binding.ReasonNoBackend
	if !wantedIsKnown || r.Status.NeverFilled() {
		return problem
	}
	var registered map[Target]Health
	if group.ARN != "" {
		registered, err = r.memory.group.Targets(ctx)
		if err != nil {
			return err
		}
	}
	f.Register = slices.DeleteFunc(slices.Clone(f.Wanted), func(e Endpoint) bool {
		_, isRegistered := registered[e.Target]
		return isRegistered
	})
	unwanted := r.unwanted(f.Wanted)
	f.Deregister = slices.DeleteFunc(slices.SortedFunc(maps.Keys(registered), compareTargets), func(t Target) bool { return !unwanted(t) })
	if r.MaxTargets > 0 && len(f.Wanted) > r.MaxTargets {
		problem = plan.Refuse(plan.QuotaExceeded, "there are %d targets, and --max-targets-per-target-group allows the group %d", len(f.Wanted), r.MaxTargets)
	}

	f.Rules, err = r.forecastRules(ctx, f.Wanted)
	f.RulesAreKnown = err == nil
	return cmp.Or(err, problem)
}

// forecastRules lets a stack's binding, and no user's, admit a security group that has no id yet.
func (r *reconciliation) forecastRules(ctx context.Context, wanted []Endpoint) ([]v1beta1.SecurityGroupRule, error) {
	const wellFormed = "sg-0"
	for i := 0; r.Networking != nil && !r.ByUser && i < len(r.Networking.Ingress); i++ {
		for _, peer := range r.Networking.Ingress[i].From {
			group := peer.SecurityGroup
			if group != nil && group.GroupID == binding.PlannedGroup {
				group.GroupID = wellFormed
			}
		}
	}
	admissions, err := admissionsOf(r.Networking, r.memory.group.Info().Instances)
	if len(admissions) == 0 {
		return nil, err
	}
	for i := range admissions {
		if admissions[i].source == wellFormed && !r.ByUser {
			admissions[i].source = binding.PlannedGroup
		}
	}
	return r.neededRules(ctx, wanted, admissions)
}

// loadPods stands in for the informer, with the pods of the binding's namespace.
func (r *reconciliation) loadPods(ctx context.Context) error {
	var pods corev1.PodList
	if err := r.kube.List(ctx, &pods, client.InNamespace(r.request.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	r.pods = podCache{toolscache.NewSharedIndexInformer(&toolscache.ListWatch{}, &corev1.Pod{}, 0, podIndexers())}
	for i := range pods.Items {
		if err := r.pods.GetStore().Add(r.newPod(&pods.Items[i])); err != nil {
			return err
		}
	}
	return nil
}
