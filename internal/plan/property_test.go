package plan_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/test/property"
)

var someKeys = rapid.MapOf(rapid.SampledFrom([]string{"x", "y"}), rapid.SampledFrom([]string{"1", "2"}))

// sites draws a balancer with routes, and perhaps a guard and a table.
var sites = rapid.Custom(func(t *rapid.T) []plan.Resource {
	names := rapid.SliceOfDistinct(rapid.SampledFrom([]string{"a", "b", "c"}), rapid.ID).Draw(t, "routes")
	resources := site(names...)
	var attached []plan.Ref
	for i, r := range resources {
		if _, ok := r.Spec.(pool); !ok {
			continue
		}
		resources[i].Spec = pool{Protocol: rapid.SampledFrom([]string{"tcp", "udp"}).Draw(t, "protocol"), Size: rapid.IntRange(0, 1).Draw(t, "size"), Settings: someKeys.Draw(t, "settings")}
		maps.Copy(r.Tags, someKeys.Draw(t, "tags"))
		if rapid.Bool().Draw(t, "attached") {
			attached = append(attached, plan.RefTo[pool](r.Name))
		}
	}
	resources[0] = lbWith(attached...)
	if rapid.Bool().Draw(t, "guarded") {
		resources = append(resources, guard)
	}
	if rapid.Bool().Draw(t, "table") {
		spec := nested(rapid.SampledFrom([]plan.Secret{"old", "new"}).Draw(t, "secret"))
		spec.Policy = rapid.SampledFrom([]string{"", "p"}).Draw(t, "policy")
		resources = append(resources, resource("t", spec))
	}
	return resources
})

// crashAt makes a world's process die at one of the next writes, before or after it takes effect.
func (w *world) crashAt(n int, afterwards bool) (struck *bool) {
	struck = new(bool)
	strike := func(string) error {
		if n--; n == -1 {
			w.crashed, *struck = true, true
			return errFault
		}
		return nil
	}
	w.refuse = func(write string) error {
		switch {
		case w.crashed:
			return errFault
		case afterwards:
			return nil
		}
		return strike(write)
	}
	if afterwards {
		w.loseReply = strike
	}
	return struck
}

// sometimes draws which writes fail. It draws ahead, because a driver would catch the panics by which rapid shrinks.
func sometimes(t *rapid.T) func(string) error {
	fails, n := rapid.SliceOfDistinct(rapid.IntRange(1, 8), rapid.ID).Draw(t, "failing writes"), 0
	return func(string) error {
		if n++; slices.Contains(fails, n) {
			return errFault
		}
		return nil
	}
}

// suffer takes a world through edits under faults, and leaves it healed and wanting the last. It may also have the
// records lost between two edits.
func suffer(t *rapid.T, w *world, mayLoseRecords bool) {
	// An edit goes on where tagging fails, and only the records then know all that was set.
	var taggingFailed bool
	for _, resources := range rapid.SliceOfN(sites, 1, 4).Draw(t, "edits") {
		if mayLoseRecords && !taggingFailed && rapid.Bool().Draw(t, "lose the records") {
			w.loseRecords()
		}
		switch rapid.SampledFrom([]string{"none", "errors", "crash", "restart"}).Draw(t, "trouble") {
		case "errors":
			refuse := sometimes(t)
			w.loseReply = sometimes(t)
			w.refuse = func(write string) error {
				err := refuse(write)
				if err != nil && strings.HasPrefix(write, "retag") {
					taggingFailed = true
				}
				return err
			}
		case "crash":
			w.crashAt(rapid.IntRange(0, 6).Draw(t, "write"), rapid.Bool().Draw(t, "afterwards"))
		case "restart":
			w.restart()
		}
		if w.want(resources...); rapid.Bool().Draw(t, "fresh") {
			w.pass()
		} else {
			w.quickPass()
		}
		w.heal()
	}
}

// matchesDesired compares the cloud with what is wanted, without the help of the planner.
func (w *world) matchesDesired(others int) {
	w.t.Helper()
	if len(w.items) != len(w.Desired.Resources)+others {
		w.t.Fatalf("want %d resources of ours, got\n%s", len(w.Desired.Resources), w.cloud)
	}
	var order []string
	for _, r := range w.Desired.Resources {
		matches := true
		switch want := r.Spec.(type) {
		case pool:
			matches = plan.Text(w.get(r.Name).Spec) == plan.Text(want) && maps.Equal(withoutFootprint(w.get(r.Name).Tags), merged(r.Tags, ourUID))
		case rule:
			matches = string(w.get(r.Name).Spec.(rule).Pool) == w.get("pool-"+r.Name).ID
			order = append(order, r.Name)
		case table:
			got := w.get(r.Name).Spec.(table)
			matches = got.Policy == want.Policy && *got.Logins[0] == *want.Logins[0]
		}
		if !matches {
			w.t.Fatalf("%s is not %s in\n%s", r.Name, plan.Text(r.Spec), w.cloud)
		}
	}
	if got := slices.DeleteFunc(w.served(), func(name string) bool { return name == "" }); !slices.Equal(got, order) {
		w.t.Fatalf("the rules are in the order %q, want %q", got, order)
	}
}

func TestAnyEditsUnderFaultsConvergeAndLeaveOthersResourcesAlone(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		w.Desired.Adopt = rapid.Bool().Draw(t, "adopt")
		w.add("another cluster's", "x", pool{}, ownerTags, otherUID)
		w.add("another stack's", "y", table{}, keys{"stack": "theirs"}, ourUID)
		w.add("retained", "z", balancer{}, ownerTags)
		before := w.String()
		suffer(t, w, false)
		w.settle().matchesDesired(3)
		w.restart()
		w.pass().atRest().want().settle().leftAsItWas(before)
	})
}

func TestAnyEditsUnderFaultsConvergeAlthoughTheRecordsGetLost(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		suffer(t, w, true)
		w.settle().matchesDesired(0)
	})
}

func TestWhatIsBorrowedSurvivesAnyEditsUnderFaults(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := borrowing(t)
		w.get("lb").Tags["name"] = "lb"
		before := w.String()
		suffer(t, w, false)
		if rapid.Bool().Draw(t, "settle") {
			w.settle()
		}
		w.Desired.Adopt = rapid.Bool().Draw(t, "still asked for")
		w.want().unreadable[rapid.SampledFrom([]string{"", "balancer", "firewall", "listener", "rule"}).Draw(t, "unreadable")] = true
		w.crashAt(rapid.IntRange(0, 6).Draw(t, "write"), rapid.Bool().Draw(t, "afterwards"))
		w.pass().heal().settle().leftAsItWas(before)
	})
}

func TestAnyChangeByHandIsUndone(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := newWorld(t).want(sites.Draw(t, "site")...).settle()
		victim := rapid.SampledFrom(w.items).Draw(t, "victim")
		switch spec := victim.Spec.(type) {
		case pool:
			victim.Spec, victim.Tags = pool{Protocol: spec.Protocol, Size: 9}, nil
		case rule:
			victim.Spec = rule{Listener: spec.Listener, Place: 9, Path: spec.Path}
		default:
			w.remove(victim.ID)
		}
		if !slices.ContainsFunc(w.pass().last.Steps, func(s *plan.Step) bool { return s.Drift }) {
			t.Fatalf("no drift is reported in\n%s", w.last)
		}
		w.settle().matchesDesired(0)
	})
}

func TestCrashAtAnyWriteLosesNothing(t *testing.T) {
	first := append(site("a", "b"), guard, resource("t", nested("old")))
	second := append(site("c", "b"), resource("t", nested("new")))
	second[0].Spec, second[4].Spec = balancer{Scheme: "public"}, pool{Protocol: "udp"}
	history := [][]plan.Resource{first, second, nil}
	for _, afterwards := range []bool{false, true} {
		for n, struck := 0, new(true); *struck; n++ {
			w := newWorld(t)
			w.Desired.AllowReplacement = true
			struck = w.crashAt(n, afterwards)
			for _, resources := range history {
				w.want(resources...).settle().matchesDesired(0)
			}
			if len(w.stored) > 0 {
				t.Fatalf("a crash at write %d left the records %v", n, w.stored)
			}
			if !*struck && n < 15 {
				t.Fatalf("the history has only %d writes", n)
			}
		}
	}
}

func TestNoTextCanReachATerminalUnescaped(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		w := newWorld(t).want(resource("p"+text, pool{Protocol: text, Settings: keys{text: text}}))
		printed := w.Prepare(t.Context(), w.tick()).String()
		if strings.ContainsAny(printed, "\x00\a\b\r\x1b") {
			t.Fatalf("got %q", printed)
		}
	})
}
