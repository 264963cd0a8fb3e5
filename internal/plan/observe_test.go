package plan_test

import (
	"errors"
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moorline/moorline/internal/plan"
)

func TestEditReadsOnlyWhatItHasTo(t *testing.T) {
	w := newWorld(t)
	if w.Observed() || !w.VerifiedAt().IsZero() {
		t.Error("a stack that was never read counts as read")
	}
	w.want(site("a")...).settle()
	if w.want(site("a", "b")...).quickPass(); !slices.Equal(w.reads, []string{"pool"}) {
		t.Errorf("a new route has cost the reads %v, want only the kind that is not listed", w.reads)
	}
	w.Invalidate("listener", w.tick())
	if w.quickPass(); !slices.Equal(w.reads, []string{"listener"}) || !w.Observed() {
		t.Errorf("got the reads %v, want only the invalidated kind", w.reads)
	}
}

func TestWantingMoreOfACommunalKindNeedsANewLook(t *testing.T) {
	w := newWorld(t)
	w.traits["rule"].Communal = true
	w.restart()
	w.want(site("a")...).settle()
	if w.quickPass(); len(w.reads) > 0 {
		t.Errorf("wanting the same has cost the reads %v", w.reads)
	}
	if w.want(site("a", "b")...).quickPass(); !slices.Equal(w.reads, []string{"pool", "rule"}) {
		t.Errorf("a new route has cost the reads %v, want also the kind in which others may have made it", w.reads)
	}
}

func TestNothingIsMadeAgainInAParentThatWentWithIt(t *testing.T) {
	w := newWorld(t).want(site("a")...).settle()
	w.remove(w.get(lb.Name).ID)
	w.wait(time.Hour)
	w.Invalidate("rule", w.tick())
	w.quickPass().writes("create balancer "+lb.Name, "create listener web", "create rule a")
}

func TestFailedReadIsNeverVerified(t *testing.T) {
	w := newWorld(t).want(site("a")...).settle()
	w.unreadable["table"] = true
	if w.pass().fails("await table", plan.AWSError, "reading table"); !w.VerifiedAt().IsZero() || !w.Unreadable() {
		t.Errorf("verified at %v", w.VerifiedAt())
	}
	since := w.tick()
	if w.heal().reconcile(since).quickPass(); !w.VerifiedAt().Equal(since) {
		t.Errorf("verified at %v, want %v", w.VerifiedAt(), since)
	}
}

func TestUnreadableIsNeverAbsent(t *testing.T) {
	for _, unreadable := range []string{"pool", "balancer", "listener", "rule"} {
		t.Run(unreadable, func(t *testing.T) {
			w := newWorld(t).want(site("a")...).settle()
			records := len(w.stored)
			w.restart()
			w.unreadable[unreadable] = true
			w.pass().writes()
			takenForDeleted := slices.ContainsFunc(w.last.Steps, func(s *plan.Step) bool { return s.Op == plan.Create })
			if takenForDeleted || len(w.stored) != records {
				t.Errorf("%d of %d records are left after\n%s", len(w.stored), records, w.last)
			}
			w.heal().quickPass().atRest()
		})
	}
}

func TestTeardownIsNotDoneWhileAKindIsUnreadable(t *testing.T) {
	w := newWorld(t).want(resource("p", pool{}), resource("t", table{})).settle()
	w.unreadable["table"] = true
	w.want().pass().writes("delete pool p").fails("delete table t", plan.AWSError, "reading table")
	w.restart()
	w.pass().writes().fails("await table", plan.AWSError, "reading table")
	w.heal().pass().writes("delete table t")
}

func TestDisabledKindsReadAndWriteNothing(t *testing.T) {
	w := newWorld(t).want(site("a", "b")...).settle()
	w.Kinds = plan.Disable(w.Kinds, errFault)
	resources := site("b", "a")
	resources[2].Spec, resources[3].Tags["team"] = pool{Size: 1}, "shop"
	if w.want(resources...).quickPass().writes(); !errors.Is(w.step("update pool pool-b").Err, errFault) || w.Kinds[1].Sweeps() {
		t.Errorf("got\n%s", w.last)
	}
	if w.want().pass().writes(); len(w.reads) > 0 || !w.Unreadable() {
		t.Errorf("got the reads %v", w.reads)
	}
}

func TestSweepTellsStartedFromChanged(t *testing.T) {
	w := newWorld(t)
	w.onCreate = func(f *item) { f.State = plan.Starting }
	var resources []plan.Resource
	for _, name := range []string{"same", "started", "edited", "gone"} {
		resources = append(resources, resource(name, balancer{Idle: 1}))
	}
	w.namesAreIDs = true
	w.want(resources...).pass()
	w.get("started").State, w.get("edited").State = plan.Ready, plan.Ready
	edit(w.get("edited"), func(b *balancer) { b.Idle = 2 })
	w.remove("gone")
	sweep := func(known []item) string {
		ready, changed, err := w.Kinds[1].Sweep(t.Context(), known, time.Time{})
		return plan.Text([][]string{ready, changed}) + plan.Text(err != nil)
	}
	if got := sweep(w.Owned()); got != `[["started"], ["edited", "gone"]]false` {
		t.Errorf("got %s", got)
	}
	if w.Started("started"); w.Owned()[1].State != plan.Ready || w.Owned()[0].State != plan.Starting {
		t.Errorf("got %+v", w.Owned())
	}
	// After a restart, whatever is not ready and as wanted needs a closer look.
	w.restart()
	if got := sweep(w.FromRecords()); got != `[[], ["same", "edited", "gone"]]false` {
		t.Errorf("from the records, got %s", got)
	}
	w.unreadable["balancer"] = true
	if got := sweep(w.FromRecords()); got != "[[], []]true" {
		t.Errorf("from a failed read, got %s", got)
	}
}

func panicIn(t *testing.T, w *world, method string) {
	logger := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, nil)))
	t.Cleanup(func() { slog.SetDefault(logger) })
	w.onCall = func(called string) {
		if called == method {
			panic("a bug")
		}
	}
}

func TestPanicInAKindFailsOnlyItsStep(t *testing.T) {
	for method, step := range map[string]string{
		"table.Observe": "await table t", "table.Normalize": "await table t", "table.Replaces": "update table t",
		"table.Update": "update table t", "table.Retag": "update table t", "table.Create": "create table new", "table.Delete": "delete table old",
		"rule.Arrange": "await rule a", "rule.Move": "reorder rule in listener web", "balancer.Release": "release balancer retained",
	} {
		t.Run(method, func(t *testing.T) {
			w := newWorld(t)
			w.Desired.Retained = map[string]bool{"retained": true}
			w.want(append(site("a", "b"), resource("t", table{}), of("old", resource("old", table{})), of("retained", resource("retained", balancer{})))...).settle()
			panicIn(t, w, method)
			edited := resource("t", table{Public: true})
			edited.Tags["team"] = "shop"
			w.want(append(site("b", "a"), edited, resource("new", table{}), resource("bystander", pool{}))...).pass()
			if w.fails(step, plan.AWSError, "a bug"); !w.step("create pool bystander").Done {
				t.Errorf("got\n%s", w.last)
			}
			w.onCall = func(string) {}
			if w.settle(); !w.get("t").Spec.(table).Public {
				t.Error("the edit was lost")
			}
		})
	}
}

func TestPanicAfterACreateLeavesTheResourceOnRecordAndUnfinished(t *testing.T) {
	w := newWorld(t)
	panicIn(t, w, "table.Normalize")
	w.want(resource("t", table{})).pass().fails("create table t", plan.AWSError, "a bug")
	if r, ok := plan.Latest(w.stored, "table", "t"); !ok || r.Applied != nil {
		t.Errorf("got the records %+v", w.stored)
	}
}

func TestPanicInASweepIsItsError(t *testing.T) {
	w := newWorld(t).want(lb).settle()
	panicIn(t, w, "balancer.Sweep")
	if _, _, err := w.Kinds[1].Sweep(t.Context(), w.Owned(), time.Time{}); err == nil || !strings.Contains(err.Error(), "balancer") {
		t.Errorf("got %v", err)
	}
}
