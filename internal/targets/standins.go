package targets

// This file says whether anything in the cluster speaks against a former target going on serving.

import (
	"context"
	"maps"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
)

// occupants are the pods and nodes behind some targets.
type occupants struct {
	pods map[netip.Addr][]*Pod
	// nodes holds them by name, and instances by id.
	nodes, instances map[string]*corev1.Node
}

func (r *reconciliation) whoIsBehind(ctx context.Context, targets []Target) occupants {
	behind := occupants{pods: map[netip.Addr][]*Pod{}, nodes: map[string]*corev1.Node{}, instances: map[string]*corev1.Node{}}
	var nodes corev1.NodeList
	_ = r.kube.List(ctx, &nodes, client.UnsafeDisableDeepCopy) // a list of the cache fails only while the process is stopping
	for i := range nodes.Items {
		node := &nodes.Items[i]
		behind.nodes[node.Name], behind.instances[InstanceID(node)] = node, node
	}
	for _, t := range targets {
		address, err := netip.ParseAddr(t.ID)
		if err == nil {
			behind.pods[address] = r.pods.holding(address)
		}
	}
	return behind
}

func (o occupants) podsAt(id string) []*Pod {
	address, _ := netip.ParseAddr(id) // an instance has none
	return o.pods[address]
}

// endpointOf returns a target with its node, or with a pod of the namespace that has its address.
func (o occupants) endpointOf(t Target, namespace string) Endpoint {
	pods := o.podsAt(t.ID)
	i := slices.IndexFunc(pods, func(p *Pod) bool { return p.namespace == namespace })
	if i >= 0 {
		return Endpoint{Target: t, Pod: pods[i], Node: o.nodes[pods[i].node]}
	}
	return Endpoint{Target: t, Node: o.instances[t.ID]}
}

// vouchFor returns a former target as it is now, and whether it can serve. service is the one that it names, or nil.
func (o occupants) vouchFor(f v1beta1.FormerTarget, service *corev1.Service) (Endpoint, bool) {
	e, pods := Endpoint{Target: targetOf(f)}, o.podsAt(f.ID)
	switch {
	case f.Service != "" && service == nil:
		return e, false
	case f.Node != "":
		e.Node = o.instances[f.ID]
		// A node port closes as soon as its Service lets go of it.
		isOpen := service == nil || slices.ContainsFunc(service.Spec.Ports, func(p corev1.ServicePort) bool { return p.NodePort == f.Port })
		return e, isOpen && e.Node != nil && readiness(e.Node) == corev1.ConditionTrue && !excluded(e.Node)
	case f.PodUID == "":
		return e, len(pods) == 0
	}
	i := slices.IndexFunc(pods, func(p *Pod) bool { return p.uid == f.PodUID })
	if i < 0 {
		return e, false
	}
	e.Pod, e.Node = pods[i], o.nodes[pods[i].node]
	keepsItsAddress := len(pods) == 1 || e.Pod.hostNetwork
	nodeIsUp := e.Node == nil || readiness(e.Node) == corev1.ConditionTrue
	hasItsServerID := e.ServerID == 0 || e.ServerID == e.Pod.serverID(e.Port)
	return e, e.Pod.containersReady && keepsItsAddress && nodeIsUp && hasItsServerID
}

// vetStandIns lets go of those that cannot serve.
func (r *reconciliation) vetStandIns(ctx context.Context) {
	m := r.memory
	// The pods of most targets that leave are ending, which spares the look at all nodes.
	m.dismiss(func(s standIn) bool {
		pod := r.pods.get(r.request.Namespace, s.Pod)
		isLive := pod != nil && !pod.ending
		return s.Pod != "" && !isLive
	})
	// They are watched before they are judged, so that no change is missed.
	r.watchStandIns()
	if len(m.standIns) == 0 {
		return
	}
	behind := r.whoIsBehind(ctx, slices.Collect(maps.Keys(m.standIns)))
	for t, s := range m.standIns {
		var canServe bool
		s.endpoint, canServe = behind.vouchFor(s.FormerTarget, r.liveService(ctx, s.Service))
		if canServe {
			m.standIns[t] = s
		} else {
			delete(m.standIns, t)
		}
	}
}

// liveService returns nil for a Service that has no targets any more because it is deleted.
func (r *reconciliation) liveService(ctx context.Context, name string) *corev1.Service {
	var unreadable error
	service := cached[corev1.Service](ctx, r.kube, r.request.Namespace, name, &unreadable)
	if service != nil && r.traits.EndsWithService && service.DeletionTimestamp != nil {
		return nil
	}
	return service
}
