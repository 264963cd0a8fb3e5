package targets

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Indexes of the cache.
const (
	byService  = "targets.service"
	byWorkload = "targets.workload"
	byGate     = "targets.gate"
	byLastByte = "targets.lastByte"
)

func indexEndpointSlices(indexer client.FieldIndexer) error {
	return errors.Join(
		indexer.IndexField(context.Background(), &discoveryv1.EndpointSlice{}, byService, serviceOfSlice),
		indexer.IndexField(context.Background(), &discoveryv1.EndpointSlice{}, byWorkload, func(slice client.Object) (workloads []string) {
			for _, e := range slice.(*discoveryv1.EndpointSlice).Endpoints {
				if e.TargetRef != nil {
					workloads = append(workloads, workloadOf(cmp.Or(e.TargetRef.Namespace, slice.GetNamespace()), e.TargetRef.Name))
				}
			}
			return slices.Compact(workloads)
		}))
}

func serviceOfSlice(slice client.Object) []string {
	return []string{slice.GetLabels()[discoveryv1.LabelServiceName]}
}

// workloadOf is what the names of one workload's pods have in common. An index by whole names would cost more memory
// than the pods do.
func workloadOf(namespace, pod string) string {
	return namespace + "/" + pod[:strings.LastIndexByte(pod, '-')+1]
}

// bindings returns those of a backend's cached bindings that the options select. They must not be changed.
func (c *Controller) bindings(ctx context.Context, backend Backend, opts ...client.ListOption) (all []Binding, err error) {
	list := backend.Traits().List
	if err := c.kube.List(ctx, list, append(opts, client.UnsafeDisableDeepCopy)...); err != nil {
		return nil, err
	}
	err = meta.EachListItem(list, func(item runtime.Object) error {
		all = append(all, backend.View(item.(client.Object)))
		return nil
	})
	return all, err
}

func (c *Controller) servedBackends() []Backend {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.served
}

// servedBackend returns nil if no backend of that name has its CRD installed.
func (c *Controller) servedBackend(name string) Backend {
	for _, backend := range c.servedBackends() {
		if backend.Traits().Name == name {
			return backend
		}
	}
	return nil
}

// Lists of the cache fail only while the process is stopping, so the functions that map events drop their errors.

func (c *Controller) ofService(ctx context.Context, namespace, name string) (requests []request) {
	for _, backend := range c.servedBackends() {
		bindings, _ := c.bindings(ctx, backend, client.InNamespace(namespace), client.MatchingFields{byService: name})
		for _, b := range bindings {
			requests = append(requests, request{backend, client.ObjectKeyFromObject(b.Object)})
		}
	}
	return requests
}

func (c *Controller) ofSlice(ctx context.Context, slice client.Object) []request {
	return c.ofService(ctx, slice.GetNamespace(), slice.GetLabels()[discoveryv1.LabelServiceName])
}

// podEvents calls changed for each pod that matters. controller-runtime's own handlers drop the deletion of whatever is
// no client.Object, as a [Pod] is not.
func podEvents(changed func(*Pod)) toolscache.ResourceEventHandler {
	return toolscache.ResourceEventHandlerDetailedFuncs{
		AddFunc: func(obj any, atStart bool) {
			// Every binding is reconciled at the start anyway, but one that does not exist is known only by the gates that name it.
			pod := obj.(*Pod)
			if !atStart || len(pod.closedGates()) > 0 {
				changed(pod)
			}
		},
		UpdateFunc: func(before, after any) {
			pod := after.(*Pod)
			if pod.differs(before.(*Pod)) {
				changed(pod)
			}
		},
		DeleteFunc: func(obj any) {
			tombstone, isTombstone := obj.(toolscache.DeletedFinalStateUnknown)
			if isTombstone {
				obj = tombstone.Obj
			}
			pod, isPod := obj.(*Pod)
			if isPod {
				changed(pod)
			}
		},
	}
}

func (c *Controller) watchPods(ctx context.Context, queue workqueue.TypedRateLimitingInterface[request]) error {
	_, err := c.pods.AddEventHandler(podEvents(func(pod *Pod) {
		// No slice lists the pod of a stand-in any more.
		for _, req := range append(c.ofPod(ctx, pod), c.where(c.watchful, func(s *state) bool { return s.standsInWith(pod) })...) {
			queue.Add(req)
		}
		for _, req := range c.ofUntendedPod(pod) {
			queue.Add(req)
		}
	}))
	return err
}

func (c *Controller) ofPod(ctx context.Context, pod *Pod) (requests []request) {
	var listing discoveryv1.EndpointSliceList
	// A hand-made slice may list the pods of another namespace.
	_ = c.kube.List(ctx, &listing, client.MatchingFields{byWorkload: workloadOf(pod.namespace, pod.name)}, client.UnsafeDisableDeepCopy)
	for i := range listing.Items {
		if slices.ContainsFunc(listing.Items[i].Endpoints, func(e discoveryv1.Endpoint) bool { return e.TargetRef != nil && e.TargetRef.Name == pod.name }) {
			requests = append(requests, c.ofSlice(ctx, &listing.Items[i])...)
		}
	}
	for _, gate := range pod.closedGates() {
		for _, backend := range c.servedBackends() {
			name, ok := strings.CutPrefix(gate, backend.Traits().GatePrefix)
			if ok && backend.Traits().SharedGate == "" {
				requests = append(requests, request{backend, client.ObjectKey{Namespace: pod.namespace, Name: name}})
			}
		}
	}
	return requests
}

func (c *Controller) ofNode(context.Context, client.Object) []request {
	return c.where(c.states, func(s *state) bool { return s.needsNodes || len(s.standIns) > 0 })
}

func (c *Controller) where(among map[request]*state, test func(*state) bool) (requests []request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for r, s := range among {
		if test(s) {
			requests = append(requests, r)
		}
	}
	return requests
}
