package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

func manyBalancers(s *awssim.Settings) { s.Quotas.LoadBalancers = 1000 }

// fleet is Ingresses with an ALB each, under steady requests.
type fleet struct {
	w       *harness.World
	names   []string
	traffic []*harness.Traffic
	since   time.Time
	made    awssim.Snapshot
	// health is the health check's path that each was last given.
	health map[string]string
}

func newFleet(w *harness.World, size int, parts ...string) *fleet {
	f := &fleet{w: w, health: map[string]string{}}
	w.Apply(harness.App("web", 2))
	for i := range size {
		f.names = append(f.names, fmt.Sprintf("web%d", i))
		w.Apply(harness.Ingress(f.names[i], append(parts, "/>web")...))
	}
	for _, name := range f.names {
		w.AwaitStack(harness.Stack("ingress", "shop/"+name), "Ready")
	}
	w.AwaitSettled(size)
	for _, name := range f.names[:2] {
		f.traffic = append(f.traffic, w.StartTraffic("http://"+w.AwaitAddress("ingress/"+name), ""))
	}
	// Slow writes make an overlap, if there can be one, likely.
	w.Sim.Inject(awssim.Fault{Match: awssim.Filter{Writes: true}, Delay: 30 * time.Millisecond})
	f.since, f.made = time.Now(), w.Sim.Snapshot()
	return f
}

func (f *fleet) edit(name string, n int) {
	f.health[name] = fmt.Sprintf("/health/%d", n)
	f.w.Patch("ingress/"+name, fmt.Sprintf(`{"metadata":{"annotations":{"alb.ingress.kubernetes.io/healthcheck-path":%q}}}`, f.health[name]))
}

func (f *fleet) editAll(n int) {
	for _, name := range f.names {
		f.edit(name, n)
	}
}

// awaitEdits waits until AWS has every stack's last edit.
func (f *fleet) awaitEdits() {
	for id, resource := range f.made {
		name := strings.TrimPrefix(resource.Tags["ingress.k8s.aws/stack"], "shop/")
		if path := f.health[name]; resource.Kind == "targetgroup" && path != "" {
			awaitConfig(f.w, id, `"`+path+`"`)
		}
	}
}

func (f *fleet) expectNoHarm(t *testing.T) harness.History {
	t.Helper()
	f.awaitEdits()
	for _, traffic := range f.traffic {
		traffic.ExpectNoFailure()
	}
	history := f.w.History(f.since, f.made)
	if overlaps := history.Overlaps(); len(overlaps) > 0 {
		t.Errorf("two writers at once:\n%s", strings.Join(overlaps, "\n"))
	}
	for _, operation := range []string{"Create", "Delete", "Deregister", "Revoke"} {
		if n := history.Count(operation); n > 0 {
			t.Errorf("there were %d %s calls", n, operation)
		}
	}
	return history
}

func TestRandomMovesDuringEditsKeepOneWriter(t *testing.T) {
	w := harness.New(t, manyBalancers)
	shards := []string{"a", "b", "c"}
	for _, name := range shards {
		newShard(w, name, "--sweep-period=3s").Start()
	}
	f := newFleet(w, sized(8, 100), "label:shard=a")
	random := rand.New(rand.NewPCG(*seed, 0))
	owner, moves := map[string]string{}, map[string]int{}
	for n := range sized(60, 1000) {
		name := f.names[random.IntN(len(f.names))]
		f.edit(name, n)
		time.Sleep(time.Duration(random.IntN(80)) * time.Millisecond)
		owner[name] = shards[(strings.Index("abc", owner[name])+1+random.IntN(2))%3]
		moves[name]++
		relabel(w, "ingress/"+name, owner[name])
	}
	for name, shard := range owner {
		stack := harness.Stack("ingress", "shop/"+name)
		awaitHolder(w, stack, "shard="+shard)
		awaitWriter(w, w.ID(stack, "elbv2.LoadBalancer"), shard)
	}
	history, handovers := f.expectNoHarm(t), 0
	for name, n := range moves {
		// A shard that went on writing after a handover would add spells.
		spells := len(history.Writers("shop/" + name))
		if handovers += spells - 1; spells > n+1 {
			t.Errorf("seed %d: %s moved %d times and had %d spells of writers", *seed, name, n, spells)
		}
	}
	t.Logf("seed %d: the writer of a stack changed %d times", *seed, handovers)
	if handovers < len(moves) {
		t.Errorf("only %d handovers took place", handovers)
	}
}

func TestReshardingWithBothGenerationsRunning(t *testing.T) {
	w := harness.New(t)
	generation := func(n int) (shards []*harness.Controller) {
		for i := range n {
			shards = append(shards, w.StartController(fmt.Sprintf("--shard=%d/%d", i, n)))
		}
		return shards
	}
	old := generation(2)
	f := newFleet(w, 6)
	for round, n := range []int{3, 2} {
		next := generation(n)
		f.editAll(10 * round)
		f.awaitEdits()
		for i, shard := range old {
			f.editAll(10*round + i + 1)
			shard.Stop()
		}
		old = next
		w.Eventually("the new generation holds everything", func() error {
			for _, s := range w.Stacks() {
				if s.Status.Claim == nil || !strings.HasSuffix(s.Status.Claim.Scope, fmt.Sprintf("/%d", n)) {
					return fmt.Errorf("%s has the claim %+v", s.Name, s.Status.Claim)
				}
			}
			return nil
		})
	}
	f.expectNoHarm(t)
}
