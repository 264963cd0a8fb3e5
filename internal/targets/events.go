package targets

import (
	"context"
	"errors"
	"slices"
	"strings"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (l *Lane) index(ctx context.Context, indexer client.FieldIndexer) error {
	errs := []error{
		indexer.IndexField(ctx, &discoveryv1.EndpointSlice{}, byService, func(slice client.Object) []string {
			return []string{slice.GetLabels()[discoveryv1.LabelServiceName]}
		}),
		indexer.IndexField(ctx, &discoveryv1.EndpointSlice{}, byWorkload, func(slice client.Object) (workloads []string) {
			for _, e := range slice.(*discoveryv1.EndpointSlice).Endpoints {
				if e.TargetRef != nil {
					workloads = append(workloads, workloadOf(e.TargetRef.Name))
				}
			}
			return slices.Compact(workloads)
		}),
	}
	for _, backend := range l.Backends {
		errs = append(errs, indexer.IndexField(ctx, backend.Traits().Object, byService, func(obj client.Object) []string {
			return []string{backend.View(obj).Service}
		}))
	}
	return errors.Join(errs...)
}

// workloadOf is what the names of one workload's pods have in common. An index by whole names would cost more memory
// than the pods do.
func workloadOf(pod string) string { return pod[:strings.LastIndexByte(pod, '-')+1] }

// each calls visit for the cached bindings that the options select. It must not change them.
func (l *Lane) each(ctx context.Context, visit func(request, Binding), opts ...client.ListOption) error {
	for i, backend := range l.Backends {
		list := backend.Traits().List
		if err := l.kube.List(ctx, list, append(opts, client.UnsafeDisableDeepCopy)...); err != nil {
			return err
		}
		if err := meta.EachListItem(list, func(item runtime.Object) error {
			obj := item.(client.Object)
			visit(request{i, obj.GetNamespace(), obj.GetName()}, backend.View(obj))
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// Lists of the cache fail only while the process is stopping, so the functions that map events drop their errors.

func (l *Lane) ofService(ctx context.Context, namespace, name string) (requests []request) {
	_ = l.each(ctx, func(r request, _ Binding) { requests = append(requests, r) }, client.InNamespace(namespace), client.MatchingFields{byService: name})
	return requests
}

func (l *Lane) ofSlice(ctx context.Context, slice client.Object) []request {
	return l.ofService(ctx, slice.GetNamespace(), slice.GetLabels()[discoveryv1.LabelServiceName])
}

func (l *Lane) ofPod(ctx context.Context, pod *Pod) (requests []request) {
	var listing discoveryv1.EndpointSliceList
	_ = l.kube.List(ctx, &listing, client.InNamespace(pod.namespace), client.MatchingFields{byWorkload: workloadOf(pod.name)}, client.UnsafeDisableDeepCopy)
	for i := range listing.Items {
		if slices.ContainsFunc(listing.Items[i].Endpoints, func(e discoveryv1.Endpoint) bool { return e.TargetRef != nil && e.TargetRef.Name == pod.name }) {
			requests = append(requests, l.ofSlice(ctx, &listing.Items[i])...)
		}
	}
	for _, gate := range pod.closedGates() {
		for i, backend := range l.Backends {
			if name, ok := strings.CutPrefix(gate, backend.Traits().GatePrefix); ok && backend.Traits().SharedGate == "" {
				requests = append(requests, request{i, pod.namespace, name})
			}
		}
	}
	return requests
}

func (l *Lane) ofNode(context.Context, client.Object) []request {
	return l.where(func(s *state) bool { return s.needsNodes })
}

func (l *Lane) where(test func(*state) bool) (requests []request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for r, s := range l.states {
		if test(s) {
			requests = append(requests, r)
		}
	}
	return slices.Clip(requests)
}
