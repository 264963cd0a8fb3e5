// Package targets is the fast lane for endpoint changes, and the only writer of targets: EndpointSlices, Pods and
// Nodes in; register and deregister calls, readiness gates and the needs of security groups out.
//
// It is level-triggered from stored bindings, so a missing Service simply means no targets, and it writes only
// for the stacks that this process holds. It imports neither the engine nor a source.
package targets

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/semaphore"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	ctrlsource "sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/moorline/moorline/internal/aws/ec2/targetaccess"
	"github.com/moorline/moorline/internal/source"
)

// Workers mostly wait for the call budget, which serves deregistrations first. There are so many that one with a
// deregistration is not stuck behind those that wait.
const workers = 128

// checkers is how many checks wait for the call budget at once. After a restart there is one for every binding, and
// all together they would take megabytes and stand in line ahead of the stacks' own checks.
const checkers = 8

// Indexes of the cache.
const (
	byService  = "targets.service"
	byWorkload = "targets.workload"
	byGate     = "targets.gate"
)

// Config is what the lane is made of.
type Config struct {
	Options
	Claims   source.Claims
	Backends []Backend
	Network  *targetaccess.Network
	// PollPeriod is how often the health of a new gated target is read at first.
	PollPeriod time.Duration
	// DrainPeriod is how long a target is taken to get requests after it was last wanted.
	DrainPeriod time.Duration
	// FailOpen keeps the targets on nodes that have gone silent when there are no others.
	FailOpen bool
	Events   record.EventRecorder
	Metrics  prometheus.Registerer
}

// Lane is the running controller.
type Lane struct {
	Config
	kube     client.Client
	uncached client.Reader
	pods     podCache
	metrics  *metrics
	checking *semaphore.Weighted

	mu sync.Mutex
	// running ends when the lane does. It and queue are nil until then.
	running context.Context
	queue   priorityqueue.PriorityQueue[request]
	states  map[request]*state
}

// request names a binding.
type request struct {
	Backend         int
	Namespace, Name string
}

// Setup adds the lane to mgr, whose cache should have [CacheOptions]. A backend whose CRD is absent stays off.
func Setup(mgr manager.Manager, config Config) (*Lane, error) {
	l := &Lane{
		Config: config, kube: mgr.GetClient(), uncached: mgr.GetAPIReader(),
		metrics: newMetrics(config.Metrics), checking: semaphore.NewWeighted(checkers), states: map[request]*state{},
	}
	l.Backends = nil
	for _, backend := range config.Backends {
		switch _, err := l.kube.IsObjectNamespaced(backend.Traits().Object); {
		case meta.IsNoMatchError(err):
			mgr.GetLogger().Info("no targets are registered for a kind of binding whose CRD is not installed", "crd", backend.Traits().CRD)
		case err != nil:
			return nil, err
		default:
			l.Backends = append(l.Backends, backend)
		}
	}
	if len(l.Backends) == 0 {
		return l, nil
	}
	var err error
	if l.pods, err = newPodCache(context.Background(), mgr.GetCache()); err != nil {
		return nil, err
	}
	if err := l.index(context.Background(), mgr.GetFieldIndexer()); err != nil {
		return nil, fmt.Errorf("indexing for the targets lane: %w", err)
	}
	l.Claims.Subscribe(l.notice)

	// The cache of Nodes holds only what matters, so any other difference is just a new version.
	changed := builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		after := e.ObjectNew.DeepCopyObject().(client.Object)
		after.SetResourceVersion(e.ObjectOld.GetResourceVersion())
		return !equality.Semantic.DeepEqual(e.ObjectOld, after)
	}})
	// Every binding gets a first pass anyway.
	news := builder.WithPredicates(predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool { return !e.IsInInitialList }})
	b := builder.TypedControllerManagedBy[request](mgr).Named("targets").
		WithOptions(controller.TypedOptions[request]{
			MaxConcurrentReconciles: workers,
			UsePriorityQueue:        new(true),
			NeedLeaderElection:      new(false),
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[request](l.PollPeriod/10, l.retryPeriod()),
		}).
		WatchesRawSource(ctrlsource.TypedFunc[request](l.start)).
		Watches(&corev1.Service{}, handler.TypedEnqueueRequestsFromMapFunc(func(ctx context.Context, service client.Object) []request {
			return l.ofService(ctx, service.GetNamespace(), service.GetName())
		}), news).
		Watches(&discoveryv1.EndpointSlice{}, handler.TypedEnqueueRequestsFromMapFunc(l.noteChange), news).
		WatchesRawSource(&ctrlsource.TypedInformer[*Pod, request]{
			Informer: l.pods.SharedIndexInformer, Handler: handler.TypedEnqueueRequestsFromMapFunc(l.ofPod),
			Predicates: []predicate.TypedPredicate[*Pod]{predicate.TypedFuncs[*Pod]{
				// Only its gated pods can ask for a pass over a binding that is missing.
				CreateFunc: func(e event.TypedCreateEvent[*Pod]) bool {
					return !e.IsInInitialList || len(e.Object.closedGates()) > 0
				},
				UpdateFunc: func(e event.TypedUpdateEvent[*Pod]) bool { return e.ObjectNew.differs(e.ObjectOld) },
			}},
		}).
		Watches(&corev1.Node{}, handler.TypedEnqueueRequestsFromMapFunc(l.ofNode), changed)
	for i, backend := range l.Backends {
		b.Watches(backend.Traits().Object, handler.TypedEnqueueRequestsFromMapFunc(func(_ context.Context, obj client.Object) []request {
			// A binding that lost a contest gets another chance whenever a rival changes.
			return append(l.where(func(s *state) bool { return s.contested }), request{i, obj.GetNamespace(), obj.GetName()})
		}))
	}
	return l, b.Complete(l)
}

// retryPeriod is how long what AWS has refused is left alone, unless something changes.
func (l *Lane) retryPeriod() time.Duration { return 10 * l.PollPeriod }

func (l *Lane) start(ctx context.Context, queue workqueue.TypedRateLimitingInterface[request]) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running, l.queue = ctx, queue.(priorityqueue.PriorityQueue[request])
	return nil
}
