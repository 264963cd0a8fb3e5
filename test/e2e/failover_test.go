package e2e

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// keepDrifting changes a health check by hand again and again, so that whoever thinks it may write, does.
func keepDrifting(w *harness.World, group string) (stop func()) {
	ctx, cancel := context.WithCancel(w.Ctx)
	var running sync.WaitGroup
	running.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			setHealthPath(w, group, "/elsewhere")
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}

func awaitWrite(w *harness.World, c *harness.Controller) time.Duration {
	since := time.Now()
	return w.Eventually(c.Name+" writes", func() error {
		if len(w.Calls(awssim.Filter{Caller: c.Name, Writes: true, Since: since})) == 0 {
			return fmt.Errorf("it has not since %s", since)
		}
		return nil
	})
}

// failures are the ways in which a leader stops being one, each with the way back.
var failures = []struct {
	name          string
	fail, recover func(*harness.Controller)
}{
	{"stopped", (*harness.Controller).Stop, (*harness.Controller).Start},
	{"killed", (*harness.Controller).Kill, (*harness.Controller).Start},
	{"frozen", (*harness.Controller).Freeze, (*harness.Controller).Thaw},
	{"cut-off", (*harness.Controller).CutOff, (*harness.Controller).Reconnect},
}

func TestStandbyTakesOverAndTheOldLeaderStaysOut(t *testing.T) {
	w := harness.New(t)
	leader := w.StartController(shortLease, "--sweep-period=100ms")
	traffic := w.StartTraffic(ingress.serve(w), "")
	standby := w.StartController(shortLease, "--sweep-period=100ms")
	since := time.Now()
	defer keepDrifting(w, w.ID(ingress.stack(), "elbv2.TargetGroup"))()

	want := []*harness.Controller{leader}
	for _, f := range failures {
		awaitWrite(w, leader)
		// The write is in flight when the leader fails. A frozen process is stopped there rather than between
		// the gate and the socket, from where nothing could keep one late write from landing.
		inFlight := w.Sim.Inject(awssim.Fault{Match: awssim.Filter{Caller: leader.Name, Writes: true}, Delay: 300 * time.Millisecond, Times: 1})
		awaitHit(t, inFlight)
		f.fail(leader)
		awaitWrite(w, standby)
		f.recover(leader)
		awaitMetric(w, leader, "moorline_leader", 0)
		awaitWrite(w, standby)
		leader, standby, want = standby, leader, append(want, standby)
	}
	traffic.ExpectNoFailure()
	history := w.History(since)
	expectWriters(t, history, "shop/web", want...)
	if n := history.Count("Create") + history.Count("Delete"); n > 0 {
		t.Errorf("failing over created or deleted %d resources", n)
	}
}

// BenchmarkFailover reports, with the default Lease, the time from a leader's failure to its standby's first write.
func BenchmarkFailover(b *testing.B) {
	w := harness.New(b)
	leader := w.StartController("--sweep-period=100ms")
	ingress.serve(w)
	standby := w.StartController("--sweep-period=100ms")
	defer keepDrifting(w, w.ID(ingress.stack(), "elbv2.TargetGroup"))()
	worst := make([]time.Duration, len(failures))
	for b.Loop() {
		for i, f := range failures {
			awaitWrite(w, leader)
			start := time.Now()
			f.fail(leader)
			awaitWrite(w, standby)
			worst[i] = max(worst[i], time.Since(start))
			f.recover(leader)
			awaitMetric(w, leader, "moorline_leader", 0)
			leader, standby = standby, leader
		}
	}
	for i, f := range failures {
		b.ReportMetric(worst[i].Seconds(), "worst-s/"+f.name)
	}
}

// BenchmarkHandover reports the time from the relabelling of an idle stack to the new shard's first write.
func BenchmarkHandover(b *testing.B) {
	w := harness.New(b)
	shards := map[string]*harness.Controller{"a": newShard(w, "a"), "b": newShard(w, "b")}
	startAll(shards["a"], shards["b"])
	ingress.serve(w, "label:shard=a")
	var worst time.Duration
	for b.Loop() {
		for _, name := range []string{"b", "a"} {
			start := time.Now()
			relabel(w, ingress.ref, name)
			awaitWriter(w, w.ID(ingress.stack(), "elbv2.LoadBalancer"), name)
			worst = max(worst, w.Calls(awssim.Filter{Caller: shards[name].Name, Writes: true, Since: start})[0].Start.Sub(start))
			awaitHolder(w, ingress.stack(), "shard="+name)
		}
	}
	b.ReportMetric(worst.Seconds(), "worst-s")
}
