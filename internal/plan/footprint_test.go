package plan_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/moorline/moorline/internal/plan"
)

// loseRecords is what a lost Stack does to objects that have their finalizers.
func (w *world) loseRecords() *world {
	w.stored, w.Desired.Inherited = nil, true
	w.restart()
	return w
}

func withoutFootprint(tags keys) keys {
	tags = maps.Clone(tags)
	delete(tags, plan.FootprintTag)
	return tags
}

func taggedTable(spec table, tags keys) plan.Resource {
	r := resource("t", spec)
	r.Tags = merged(r.Tags, tags)
	return r
}

// numbered returns so many tags.
func numbered(prefix string, count int) keys {
	tags := keys{}
	for i := range count {
		tags[fmt.Sprint(prefix, i)] = "x"
	}
	return tags
}

// holds checks the table's spec, and its tags but for those that every table has.
func (w *world) holds(spec table, tags keys) *world {
	w.t.Helper()
	found := w.get("t")
	always := merged(ownerTags, ourUID, keys{"name": "t", plan.OriginTag: "created"})
	if plan.Text(found.Spec) != plan.Text(spec) || !maps.Equal(withoutFootprint(found.Tags), merged(always, tags)) {
		w.t.Fatalf("want %s with the tags %v, got\n%s", plan.Text(spec), tags, w.cloud)
	}
	return w
}

var (
	fullTable = taggedTable(table{Policy: "p", Settings: keys{"a": "1", "b": "2"}}, keys{"team": "shop"})
	bareTable = resource("t", table{})
)

func TestEditTakesAwayWhatWeSetAlthoughTheRecordsAreLost(t *testing.T) {
	for name, after := range map[string]struct {
		spec table
		tags keys
	}{
		"nothing":              {table{Policy: "p", Settings: keys{"a": "1", "b": "2"}}, keys{"team": "shop"}},
		"a tag":                {table{Policy: "p", Settings: keys{"a": "1", "b": "2"}}, nil},
		"a field":              {table{Settings: keys{"a": "1", "b": "2"}}, keys{"team": "shop"}},
		"one key":              {table{Policy: "p", Settings: keys{"b": "2"}}, keys{"team": "shop"}},
		"every key":            {table{Policy: "p"}, keys{"team": "shop"}},
		"all, and adds others": {table{Settings: keys{"c": "3"}}, keys{"tier": "gold"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t).want(fullTable).settle()
			w.frugal = true
			w.get("t").Tags["cost"] = "theirs"
			edit(w.get("t"), func(t *table) { t.Settings = merged(t.Settings, keys{"theirs": "1"}) })

			w.loseRecords().want(taggedTable(after.spec, after.tags)).pass()
			after.spec.Settings = merged(after.spec.Settings, keys{"theirs": "1"})
			w.holds(after.spec, merged(after.tags, keys{"cost": "theirs"})).pass().atRest()
		})
	}
}

func TestFootprintCoversAnEditWhereverItStops(t *testing.T) {
	swapped := taggedTable(table{Settings: keys{"c": "3"}}, keys{"tier": "gold"})
	for _, afterwards := range []bool{false, true} {
		for n, struck := 0, new(true); *struck; n++ {
			w := newWorld(t).want(fullTable).settle()
			struck = w.crashAt(n, afterwards)
			w.want(swapped).pass().heal().loseRecords().want(bareTable).settle().holds(table{}, nil)
			if !*struck && n != 3 {
				t.Fatalf("the edit has %d writes, want the tags, the fields and the footprint", n)
			}
		}
	}
}

func TestWhatWeTookAwayIsANeighboursIfItComesBack(t *testing.T) {
	w := newWorld(t).want(fullTable).settle().want(bareTable).pass()
	theirs := fullTable.Spec.(table)
	w.get("t").Spec, w.get("t").Tags["team"] = theirs, "shop"
	w.loseRecords().pass().atRest().holds(theirs, keys{"team": "shop"})
}

func TestWhoeverAdoptsTakesAwayNothingOfTheFormerOwners(t *testing.T) {
	for name, handOver := range map[string]func(*world){
		"another cluster": func(w *world) { w.Desired.ClusterUID = "another" },
		"another stack":   func(w *world) { w.Desired.Stack = "test/heir" },
		"the same stack, after it was retained": func(w *world) {
			w.Desired.Retention = plan.RetainAll
			w.want().settle()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t).want(fullTable).settle()
			handOver(w)
			w.Desired.Adopt = true
			w.loseRecords().want(bareTable).settle().loseRecords().settle()
			if got := w.get("t"); plan.Text(got.Spec) != plan.Text(fullTable.Spec) || got.Tags["team"] != "shop" {
				t.Errorf("got\n%s", w.cloud)
			}
		})
	}
}

func TestNewObjectTakesAwayNothingThatItsNamesakeSet(t *testing.T) {
	w := newWorld(t).want(fullTable).settle().loseRecords()
	w.Desired.Inherited = false
	w.want(bareTable).settle().loseRecords().settle().holds(fullTable.Spec.(table), keys{"team": "shop"})
}

func TestWhatWeSetSinceABackupGoesWhenTheClusterIsRestored(t *testing.T) {
	older := taggedTable(table{Settings: keys{"a": "1"}}, nil)
	for _, before := range []plan.Resource{bareTable, older} {
		w := newWorld(t).want(before).settle()
		backup := slices.Clone(w.stored)
		w.want(fullTable).settle()
		w.get("t").Tags["cost"] = "theirs"

		w.stored, w.frugal = backup, true
		w.restart()
		w.want(before).pass().holds(before.Spec.(table), keys{"cost": "theirs"}).pass().atRest()
	}
}

func TestWhatWeAddedSinceABackupIsTakenOffABorrowedBalancer(t *testing.T) {
	w := borrowing(t)
	w.add("shared", "", pool{})
	backup := slices.Clone(w.want(lb).settle().stored)
	w.want(lbWith("shared", "their-pool")).settle()

	w.stored = backup
	w.restart()
	w.want(lb).settle()
	if got := plan.Text(w.byID("their-lb").Spec.(balancer).Pools); got != `["their-pool"]` {
		t.Errorf("got %s, want the owner's pool alone", got)
	}
}

func TestResourceWithNothingToTakeAwayHasNoFootprint(t *testing.T) {
	w := newWorld(t)
	w.Desired.OwnerTags = keys{"example.com/stack": "ours"}
	plain := plan.Resource{Name: "t", Spec: table{Class: "cold"}, Tags: merged(w.Desired.OwnerTags, keys{"example.com/resource": "t"})}
	withPolicy := plain
	withPolicy.Spec = table{Class: "cold", Policy: "p"}
	for i, r := range []plan.Resource{plain, withPolicy, plain} {
		w.want(r).settle()
		if _, has := w.items[0].Tags[plan.FootprintTag]; has != (i == 1) {
			t.Errorf("after edit %d, got\n%s", i, w.cloud)
		}
	}
}

func TestEditOfAValueLeavesTheFootprintAlone(t *testing.T) {
	edited := taggedTable(table{Policy: "q", Settings: keys{"a": "2", "b": "1"}}, keys{"team": "shop"})
	newWorld(t).want(fullTable).settle().want(edited).pass().writes("update table t")
}

func TestFootprintNeverTakesTheRoomOfAnotherTag(t *testing.T) {
	// The table has four tags of its own, and AWS takes 50.
	for _, counts := range [][2]int{{0, 46}, {43, 46}, {46, 46}, {46, 1}} {
		w := newWorld(t).want(taggedTable(table{}, numbered("old", counts[0]))).settle()
		w.want(taggedTable(table{}, numbered("new", counts[1]))).pass().holds(table{}, numbered("new", counts[1])).settle()
		if _, has := w.get("t").Tags[plan.FootprintTag]; has != (counts[1] == 1) {
			t.Errorf("from %d tags to %d, got\n%s", counts[0], counts[1], w.cloud)
		}
	}
}

func TestFootprintFitsIntoATagAndPutsSettingsFirst(t *testing.T) {
	w := newWorld(t).want(taggedTable(table{Policy: "p", Settings: numbered("key", 30)}, numbered("tag", 40))).settle()
	if got := w.get("t").Tags[plan.FootprintTag]; len(got) != 255 || strings.ContainsAny(got, "+/=") {
		t.Errorf("got %q", got)
	}
	w.loseRecords().want(bareTable).settle()
	if got := plan.Text(w.get("t").Spec); got != plan.Text(table{}) {
		t.Errorf("got %s", got)
	}
}

func TestAdditionsAreTakenOffABorrowedBalancerAlthoughTheRecordsAreLost(t *testing.T) {
	for name, edits := range map[string][][]plan.Resource{
		"by its release":     {nil},
		"by an edit":         {{lb}},
		"by a later edit":    {{lbWith("shared", "their-pool")}, {lb}},
		"by a later release": {{lbWith("shared", "their-pool")}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			w := borrowing(t)
			w.add("shared", "", pool{})
			w.want(lbWith("shared", "their-pool")).settle().loseRecords()
			for _, resources := range edits {
				w.want(resources...).settle()
			}
			if got := plan.Text(w.byID("their-lb").Spec.(balancer).Pools); got != `["their-pool"]` {
				t.Errorf("got %s, want the owner's pool alone", got)
			}
		})
	}
}

func TestFootprintOfAnEditThatIsUndoneGoesUnderEveryDriftPolicy(t *testing.T) {
	for _, leaveDrift := range []bool{false, true} {
		good := table{Settings: keys{"a": "1"}}
		w := newWorld(t).want(resource("t", good)).settle()
		w.Desired.LeaveDrift, w.refuse = leaveDrift, failing("update", errFault)
		w.want(resource("t", table{Policy: "bad", Settings: good.Settings})).pass()
		if w.heal().want(resource("t", good)).pass().writes("retag table t").step("update table t").Drift {
			t.Errorf("it is taken for drift:\n%s", w.last)
		}
		edit(w.get("t"), func(t *table) { t.Policy = "a neighbour's" })
		w.pass().atRest()
	}
}

func TestFootprintThatLagsGivesANewObjectNothingOfItsNamesakes(t *testing.T) {
	w := newWorld(t)
	w.traits["table"].ReadBack = true
	w.restart()
	w.want(fullTable).settle().loseRecords()
	w.Desired.Inherited = false
	old := maps.Clone(w.get("t").Tags)
	w.want(bareTable).pass()
	w.get("t").Tags = old
	w.pass().writes().holds(fullTable.Spec.(table), keys{"team": "shop"})
}

func TestWhatWeLeaveOffABorrowedBalancerStaysTheOwners(t *testing.T) {
	ignoring, edited := lbWith("their-pool"), lbWith("their-pool")
	ignoring.Ignore, edited.Tags["team"] = []string{"pools"}, "shop"
	for name, tc := range map[string]struct {
		leaveDrift bool
		meanwhile  plan.Resource
	}{
		"as drift":                {true, lbWith("their-pool")},
		"as drift beside an edit": {true, edited},
		"in an ignored field":     {false, ignoring},
	} {
		t.Run(name, func(t *testing.T) {
			w := borrowing(t)
			w.Desired.LeaveDrift = tc.leaveDrift
			w.add("other", "", pool{})
			attach := func(pools ...plan.Ref) { edit(w.byID("their-lb"), func(b *balancer) { b.Pools = pools }) }
			attach("other", "their-pool")
			w.want(lbWith("their-pool")).settle()
			attach("other")
			w.want(tc.meanwhile).pass()
			attach("other", "their-pool")
			w.pass().want().settle()
			if got := plan.Text(w.byID("their-lb").Spec.(balancer).Pools); got != `["other", "their-pool"]` {
				t.Errorf("got %s, want both of the owner's pools", got)
			}
		})
	}
}

func TestPlanShowsTheFootprintOfAnAdditionThatIsYetToBeCreated(t *testing.T) {
	w := borrowing(t).want(lb).settle()
	w.want(lbWith(plan.RefTo[pool]("p")), resource("p", pool{})).pass()
	if !slices.ContainsFunc(w.step("update balancer lb").Changes, plan.Change.IsTag) {
		t.Errorf("it wrote %q for the plan\n%s", w.log, w.last)
	}
	w.pass().atRest()
}
