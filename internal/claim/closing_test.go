package claim

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/source"
)

var web = source.Key{Source: "ingress", ID: "shop/web"}

// apiServer delivers no watch events, so that only the protocol can keep two processes apart.
type apiServer struct {
	client.WithWatch
	t *testing.T
}

func newAPIServer(t *testing.T) apiServer {
	scheme := runtime.NewScheme()
	must(t, moorlinev1.AddToScheme(scheme))
	must(t, coordinationv1.AddToScheme(scheme))
	return apiServer{fake.NewClientBuilder().WithScheme(scheme).Build(), t}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s apiServer) setLease(shard, holder string) {
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: shard}}
	must(s.t, client.IgnoreNotFound(s.Delete(s.t.Context(), lease)))
	lease.Spec = coordinationv1.LeaseSpec{HolderIdentity: &holder, LeaseDurationSeconds: new(int32(3600)), RenewTime: new(metav1.NowMicro())}
	must(s.t, s.Create(s.t.Context(), lease))
}

// process is a leader. before is called ahead of each of its requests.
type process struct {
	*Claims
	before func()
	writes int
}

func (s apiServer) elect(shard, holder string) *process {
	s.setLease(shard, holder)
	p := &process{before: func() {}}
	cluster := interceptor.NewClient(s, interceptor.Funcs{
		Get: func(ctx context.Context, c client.WithWatch, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
			p.before()
			return c.Get(ctx, key, obj, opts...)
		},
		Update: func(ctx context.Context, c client.WithWatch, obj client.Object, opts ...client.UpdateOption) error {
			p.before()
			p.writes++
			return c.Update(ctx, obj, opts...)
		},
		Delete: func(ctx context.Context, c client.WithWatch, obj client.Object, opts ...client.DeleteOption) error {
			p.before()
			p.writes++
			return c.Delete(ctx, obj, opts...)
		},
	})
	p.Claims = NewClaims(s.t.Context(), &Term{Lease: "ns/" + shard, Holder: holder}, Config{
		Kube: cluster, Uncached: cluster, Leases: &Leases{}, Events: &record.FakeRecorder{},
		Handoffs:   prometheus.NewCounterVec(prometheus.CounterOpts{Name: "handoffs"}, []string{"direction"}),
		OutOfReach: func(source.Key, *moorlinev1.Stack) bool { return false }, Notify: func(source.Key) {},
	})
	return p
}

// lapse ends a term as the clock does for a process that is frozen.
func (p *process) lapse() { p.term.expiry = time.NewTimer(0) }

func (p *process) holds() bool { return p.Held(web) != nil && p.term.Check() == nil }

// withFirstLeader returns an API server on which shard a has claimed the stack.
func withFirstLeader(t *testing.T) (apiServer, *process, *Claim) {
	s := newAPIServer(t)
	first := s.elect("a", "a_1")
	held, err := first.Acquire(t.Context(), web)
	must(t, err)
	return s, first, held
}

func TestNewLeaderWritesOnlyOnceItHasSomethingToStore(t *testing.T) {
	s, _, former := withFirstLeader(t)
	next := s.elect("a", "a_2")
	held, err := next.Acquire(t.Context(), web)
	must(t, err)
	status := held.Stored().Status
	must(t, held.Save(t.Context(), status))
	if next.writes != 0 {
		t.Errorf("an unchanged stack cost %d writes", next.writes)
	}
	if taken, err := s.elect("b", "b_1").Acquire(t.Context(), web); taken != nil || err != nil {
		t.Errorf("another shard took an inherited claim: %v", err)
	}

	status.Address = "new"
	for range 2 {
		must(t, held.Save(t.Context(), status))
	}
	if holder := held.Stored().Status.Claim.Holder; next.writes != 1 || holder != "a_2" {
		t.Errorf("one change cost %d writes, and left the holder %s", next.writes, holder)
	}
	status.Address = "late"
	if err := former.Save(t.Context(), status); err == nil {
		t.Error("the former leader has overwritten the Stack")
	}
}

// Whoever used a claim before hearing of it would then drop what it had just read, and read it again.
func TestClaimIsAnnouncedBeforeItCanBeUsed(t *testing.T) {
	p := newAPIServer(t).elect("a", "a_1")
	seen, announcements := make(chan *Claim, 1), 0
	p.Notify = func(key source.Key) {
		announcements++
		go func() { seen <- p.Held(key) }()
		select {
		case <-seen:
			t.Fatal("the claim could be looked at during its announcement")
		case <-time.After(100 * time.Millisecond):
		}
	}
	held, err := p.Acquire(t.Context(), web)
	must(t, err)
	if announcements != 1 {
		t.Fatalf("the claim was announced %d times", announcements)
	}
	if <-seen != held {
		t.Error("whoever heard of the claim did not find it")
	}
}

// A new leader of shard a is elected ahead of each request in turn, and that request is sent all the same.
func TestNoElectionInTheMiddleOfAHandoverMakesTwoHolders(t *testing.T) {
	ctx := t.Context()
	for name, tc := range map[string]struct {
		byOtherShard bool
		act          func(*process, *Claim)
	}{
		"another shard takes the stack":  {true, func(p *process, _ *Claim) { _, _ = p.Acquire(ctx, web) }},
		"another shard clears the claim": {true, func(p *process, c *Claim) { _, _ = p.ClearAbandoned(ctx, c.Stored().DeepCopy()) }},
		"the former leader releases it":  {false, func(p *process, _ *Claim) { _ = p.Release(ctx, web) }},
		"the former leader ends it":      {false, func(p *process, c *Claim) { _ = p.End(ctx, c) }},
	} {
		for step := range 5 {
			t.Run(fmt.Sprint(name, ", request ", step), func(t *testing.T) {
				s, first, held := withFirstLeader(t)
				other, actor := s.elect("b", "b_1"), first
				if tc.byOtherShard {
					first.lapse()
					s.setLease("a", "")
					actor = other
				}
				var next *process
				succeed := func() {
					first.lapse()
					next = s.elect("a", "a_2")
					_, err := next.Acquire(ctx, web)
					must(t, err)
				}
				requests := 0
				actor.before = func() {
					requests++
					if requests == step+1 {
						succeed()
					}
				}
				tc.act(actor, held)
				actor.before = func() {}
				if next == nil {
					succeed()
				}
				_, err := other.Acquire(ctx, web)
				must(t, err)
				if next.holds() == other.holds() {
					t.Errorf("want one holder; for both shards, holding is %v", next.holds())
				}
			})
		}
	}
}
