package targets

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/kube"
)

const podsPerPage = 500

// CacheOptions returns the cache settings that keep only what the controller reads of Pods and Nodes. A cached Node must
// therefore never be written back whole, and Pods cannot be read through the cache's client at all.
func (o *Options) CacheOptions() cache.Options {
	return cache.Options{
		NewInformer: o.newInformer,
		ByObject: map[client.Object]cache.ByObject{
			&corev1.Pod{}:  {Transform: transform(o.newPod)},
			&corev1.Node{}: {Transform: transform(slimNode)},
		},
	}
}

func transform[From, To any](slim func(From) To) toolscache.TransformFunc {
	return func(obj any) (any, error) {
		typed, ok := obj.(From)
		if ok {
			return slim(typed), nil
		}
		return obj, nil
	}
}

// newInformer lists pods page by page, and keeps little of each.
func (o *Options) newInformer(lw toolscache.ListerWatcher, example runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	_, isPod := example.(*corev1.Pod)
	if !isPod {
		return toolscache.NewSharedIndexInformer(lw, example, resync, indexers)
	}
	return toolscache.NewSharedIndexInformer(kube.InPages(lw, podsPerPage, transform(o.newPod)), example, resync, podIndexers())
}

func podIndexers() toolscache.Indexers {
	return toolscache.Indexers{
		byGate: func(obj any) ([]string, error) {
			pod := obj.(*Pod)
			keys := pod.closedGates()
			for i, gate := range keys {
				keys[i] = pod.namespace + "/" + gate
			}
			return keys, nil
		},
		byLastByte: func(obj any) ([]string, error) { return awsclient.Map(obj.(*Pod).addresses, lastByte), nil },
	}
}

// lastByte sorts addresses into 256 sets. A set for each whole address would take more memory than the pods do.
func lastByte(address netip.Addr) string { return strconv.Itoa(int(address.As16()[15])) }

// podCache reads the pods of a cache that has [Options.CacheOptions].
type podCache struct{ toolscache.SharedIndexInformer }

func newPodCache(ctx context.Context, informers cache.Informers) (podCache, error) {
	informer, err := informers.GetInformer(ctx, &corev1.Pod{})
	if err != nil {
		return podCache{}, fmt.Errorf("watching pods: %w", err)
	}
	shared, ok := informer.(toolscache.SharedIndexInformer)
	if !ok {
		return podCache{}, errors.New("pods must be cached for all namespaces alike")
	}
	return podCache{shared}, nil
}

// get returns nil for a pod that does not exist.
func (c podCache) get(namespace, name string) *Pod {
	obj, _, _ := c.GetStore().GetByKey(namespace + "/" + name) // a store in memory does not fail
	pod, _ := obj.(*Pod)
	return pod
}

// holding returns the pods that have an address and are not ending.
func (c podCache) holding(address netip.Addr) (pods []*Pod) {
	objects, _ := c.GetIndexer().ByIndex(byLastByte, lastByte(address)) // fails only for an unknown index
	for _, obj := range objects {
		pod := obj.(*Pod)
		if slices.Contains(pod.addresses, address) && !pod.ending {
			pods = append(pods, pod)
		}
	}
	return pods
}

// awaiting returns the pods of a namespace whose gate is closed.
func (c podCache) awaiting(namespace string, gate corev1.PodConditionType) (pods []*Pod) {
	objects, _ := c.GetIndexer().ByIndex(byGate, namespace+"/"+string(gate)) // fails only for an unknown index
	for _, obj := range objects {
		pods = append(pods, obj.(*Pod))
	}
	return pods
}

func slimNode(node *corev1.Node) *corev1.Node {
	var internal []corev1.NodeAddress
	i := slices.IndexFunc(node.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Type == corev1.NodeInternalIP })
	if i >= 0 {
		internal = []corev1.NodeAddress{node.Status.Addresses[i]}
	}
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: node.Name, UID: node.UID, ResourceVersion: node.ResourceVersion, DeletionTimestamp: node.DeletionTimestamp, Labels: node.Labels},
		Spec:       corev1.NodeSpec{ProviderID: node.Spec.ProviderID, Taints: node.Spec.Taints},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: readiness(node)}}, Addresses: internal},
	}
}
