package plan_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/moorline/moorline/internal/plan"
)

type keys = map[string]string

// changesOf leaves out the footprint, which has tests of its own.
func changesOf(p *plan.Plan) string {
	var all []string
	for _, step := range p.Steps {
		for _, c := range step.Changes {
			if c.Field == "tags."+plan.FootprintTag {
				continue
			}
			all = append(all, fmt.Sprintf("%s: %s -> %s%s", c.Field, c.From, c.To, map[bool]string{true: " (drift)"}[c.Drift]))
		}
	}
	return strings.Join(all, "; ")
}

func TestStructTagsSayHowAFieldIsManaged(t *testing.T) {
	for name, tc := range map[string]struct {
		before, after table
		byHand        func(*table)
		ignore        []string
		want          string
	}{
		"an edit":                {after: table{Stream: "keys"}, want: `stream:  -> "keys"`},
		"a plain field, emptied": {before: table{Stream: "keys"}, want: `stream: "keys" -> `},
		"a plain field, by hand": {byHand: func(t *table) { t.Public = true }, want: "public: true -> false (drift)"},
		"create":                 {before: table{Seed: "a"}, after: table{Seed: "b"}},
		"optional, dropped":      {before: table{Class: "cold"}},
		"optional, set":          {after: table{Class: "cold"}, want: `tableClass:  -> "cold"`},
		"reset, dropped":         {before: table{Policy: "p"}, want: `policy: "p" -> `},
		"reset, never ours":      {byHand: func(t *table) { t.Policy = "p" }},
		"keys of others":         {byHand: func(t *table) { t.Settings = keys{"theirs": "1"} }},
		"keys, dropped":          {before: table{Settings: keys{"a": "1", "b": "2"}}, after: table{Settings: keys{"a": "1"}}, want: `settings.b: "2" -> `},
		"keys, set to nothing":   {after: table{Settings: keys{"a": ""}}, want: `settings.a:  -> ""`},
		"a set, shuffled":        {before: table{Readers: plan.Set[string]{"a", "b"}}, after: table{Readers: plan.Set[string]{"b", "a", "a"}}},
		"a set, in part":         {before: table{Readers: plan.Set[string]{"a", "b"}}, after: table{Readers: plan.Set[string]{"b", "c"}}, want: `readers: ["a"] -> ["c"]`},
		"nil and empty":          {after: table{Readers: plan.Set[string]{}, Settings: keys{}}},
		"another spelling":       {before: table{Class: "standard"}, after: table{Class: "default"}},
		"an ignored field":       {byHand: func(t *table) { t.Public = true }, ignore: []string{"public"}},
		"an ignored key":         {after: table{Settings: keys{"a": "1", "b": "2"}}, ignore: []string{"settings.a"}, want: `settings.b:  -> "2"`},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t).want(resource("t", tc.before)).settle()
			if tc.byHand != nil {
				edit(w.get("t"), tc.byHand)
			}
			if got := changesOf(w.want(ignoring(resource("t", tc.after), tc.ignore...)).pass().last); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
			w.pass().atRest()
		})
	}
}

func TestUpdateCarriesWhatIsNotManagedAsItIs(t *testing.T) {
	w := newWorld(t).want(resource("t", table{})).settle()
	edit(w.get("t"), func(t *table) { t.Class, t.Settings = "cold", keys{"theirs": "1"} })
	w.want(resource("t", table{Settings: keys{"ours": "2"}})).pass().writes("retag table t", "update table t")
	if got := plan.Text(w.get("t").Spec); got != `{tableClass: "cold", settings: {"ours": "2", "theirs": "1"}}` {
		t.Errorf("got %s", got)
	}
}

func TestOnlyOurTagsAreRemoved(t *testing.T) {
	r := resource("p", pool{})
	r.Tags["team"] = "shop"
	w := newWorld(t).want(r).settle()
	w.get("p").Tags["cost"] = "theirs"
	w.want(resource("p", pool{})).pass().writes("retag pool p", "retag pool p")
	if want := merged(ownerTags, ourUID, keys{"name": "p", "cost": "theirs"}); !maps.Equal(withoutFootprint(w.get("p").Tags), want) {
		t.Errorf("got %v, want %v", w.get("p").Tags, want)
	}
}

func TestIgnoringTagsDoesNotIgnoreMoorlinesOwn(t *testing.T) {
	w := newWorld(t).want(ignoring(resource("p", pool{}), "tags")).settle()
	delete(w.get("p").Tags, plan.ClusterUIDTag)
	w.get("p").Tags["name"] = "theirs"
	if got := changesOf(w.pass().last); got != `tags.moorline.dev/cluster-uid:  -> "uid" (drift)` {
		t.Errorf("got %q", got)
	}
}

func TestDriftIsDescribedInOneLine(t *testing.T) {
	w := newWorld(t).want(slices.Concat(site("a"), []plan.Resource{resource("t", table{Stream: "keys", Class: "cold"})})...).settle()
	edit(w.get("t"), func(t *table) { t.Stream, t.Class, t.Readers = "", "hot\n", plan.Set[string]{"eve"} })
	w.remove(w.get("a").ID)
	w.add("extra", "", rule{Listener: plan.Ref(w.get("web").ID), Place: 9, Path: "/*"})
	var got []string
	for _, step := range w.pass().last.Steps {
		if step.Drift && step.Done {
			got = append(got, step.Drifted())
		}
	}
	want := []string{"rule a was deleted", `table t: tableClass was "hot\n" instead of "cold", readers had gained ["eve"], stream lacked "keys"`, "rule extra was added"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLeavingDriftStillAppliesEdits(t *testing.T) {
	w := newWorld(t).want(append(site("a"), resource("t", table{}))...).settle()
	w.Desired.LeaveDrift = true
	edit(w.get("t"), func(t *table) { t.Public = true })
	w.remove(w.get("a").ID)
	w.add("extra", "", rule{Listener: plan.Ref(w.get("web").ID), Place: 9, Path: "/*"})
	if w.pass().writes(); len(w.last.Steps) != 3 || w.last.Writes() {
		t.Errorf("want three steps that only report, got\n%s", w.last)
	}
	w.want(append(site("a"), resource("t", table{Stream: "keys"}))...).pass().writes("update table t")
	if got := w.get("t").Spec.(table); !got.Public || got.Stream != "keys" {
		t.Errorf("got %+v, want the edit and the drift", got)
	}
	isLeft := func(step *plan.Step) bool {
		return step.ReportOnly && step.Drifted() == "table t: public was true instead of false"
	}
	isRepair := func(step *plan.Step) bool { return step.Drift && step.Done }
	if !slices.ContainsFunc(w.last.Steps, isLeft) || slices.ContainsFunc(w.last.Steps, isRepair) {
		t.Errorf("want the drift reported as left, got\n%s", w.last)
	}
}

func TestDefaultOfANewResourceIsNoDrift(t *testing.T) {
	w := newWorld(t)
	w.Desired.LeaveDrift = true
	w.onCreate = func(f *item) { edit(f, func(t *table) { t.Public = true }) }
	w.want(resource("t", table{})).pass().writes("create table t", "update table t").pass().atRest()
}

func TestPlanPrintsItsSteps(t *testing.T) {
	w := newWorld(t).want(lb, web)
	w.refuse = failing("create balancer", errFault)
	for _, want := range []string{"create balancer lb (the call failed)\n    scheme:  -> \"internal\"\n", "create listener web (waiting for balancer lb)\n    balancer:  -> (new balancer lb)\n"} {
		if got := w.pass().last.String(); !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

type caseless string

func (c caseless) Canonical() string { return strings.ToLower(string(c)) }

type health struct {
	IPAddressType string
	Port          *int
	ARNs          []string
}

func TestTextIsTheSameForWhatMeansTheSame(t *testing.T) {
	for got, want := range map[string]string{
		plan.Text(caseless("A\x1b")):                        `a\x1b`,
		plan.Text(netip.MustParsePrefix("10.0.0.0/8")):      "10.0.0.0/8",
		plan.Text(json.RawMessage(`{"a":1}`)):               `{"a":1}`,
		plan.Text([]int{2, 1}):                              "[2, 1]",
		plan.Text(plan.Set[int]{2, 1, 2}):                   "[1, 2]",
		plan.Text(map[string]bool{"b": true, "a": false}):   `{"a": false, "b": true}`,
		plan.Text(health{ARNs: []string{}}):                 "{}",
		plan.Text(health{"v4", new(0), []string{"x"}}):      `{ipAddressType: "v4", port: 0, arns: ["x"]}`,
		plan.Text((*health)(nil)):                           "",
		plan.Text([]plan.Ref{"id", plan.Later("a subnet")}): `["id", (new a subnet)]`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// probe has the shapes of field that the other kinds lack.
type probe struct {
	Health   *health
	Policy   string
	Settings map[string]string `plan:"keys"`
}

func (probe) Kind() string { return "probe" }

// probes shows a test what a kind is passed.
type probes struct {
	kind[probe]
	query  *plan.Query[probe]
	update *plan.Update[probe]
}

func (k probes) Observe(ctx context.Context, q plan.Query[probe]) ([]plan.Found[probe], error) {
	*k.query = q
	return k.kind.Observe(ctx, q)
}

func (k probes) Update(ctx context.Context, u plan.Update[probe]) error {
	*k.update = u
	return k.kind.Update(ctx, u)
}

func newProbes(t *testing.T) (*world, probes) {
	w := newWorld(t)
	w.traits["probe"] = &plan.Traits{Proof: plan.ByRecord, Single: true}
	k := probes{kind[probe]{w.cloud}, new(plan.Query[probe]), new(plan.Update[probe])}
	w.Kinds, w.Desired.OwnerTags = []plan.Driver{plan.NewDriver(k)}, nil
	return w, k
}

func TestKindIsToldExactlyWhatChanges(t *testing.T) {
	w, k := newProbes(t)
	w.want(resource("p", probe{Health: &health{"v4", new(80), nil}, Settings: keys{"kept": "1", "dropped": "1"}})).settle()
	w.want(resource("p", probe{Health: &health{"v4", new(81), nil}, Settings: keys{"kept": "1", "added": "1"}})).pass()
	if got, want := changesOf(w.last), `health: {port: 80} -> {port: 81}; settings.added:  -> "1"; settings.dropped: "1" -> `; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	u := k.update
	if !u.Changed(&u.Want.Policy, &u.Want.Health) || u.Changed(&u.Want.Policy) {
		t.Error("want the health alone to count as changed")
	}
	if !u.Changed(&u.Spec.Policy) {
		t.Error("a pointer to something other than the wanted spec must count as changed")
	}
	if set, reset := u.Keys(&u.Want.Settings); !maps.Equal(set, keys{"added": "1"}) || !slices.Equal(reset, []string{"dropped"}) {
		t.Errorf("got the keys %v to set and %v to reset", set, reset)
	}
}

func TestKindNeedOnlyReadWhatIsOrWasManaged(t *testing.T) {
	w, k := newProbes(t)
	q := k.query
	w.want(resource("p", probe{Settings: keys{"a": "1"}})).settle()
	w.want(resource("p", probe{Policy: "p"})).pass()
	got := []bool{q.Manages("p", &q.Fields.Policy), q.Manages("", &q.Fields.Settings), q.Manages("", &q.Fields.Health), q.Manages("other", &q.Fields.Policy)}
	if want := []bool{true, true, false, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	w.Desired.Thorough = true
	if w.quickPass(); !q.Manages("", &q.Fields.Health) || q.Borrows() {
		t.Errorf("a thorough read leaves a field out, or borrows: %+v", q)
	}
}

type network string

func (network) Locates() string { return "probe" }

func TestKindGetsItsLocator(t *testing.T) {
	w, k := newProbes(t)
	w.Desired.Locator = network("blue")
	w.pass()
	if got, none := plan.LocatorOf[network](k.query.Identity), plan.LocatorOf[network](plan.Identity{}); got != "blue" || none != "" {
		t.Errorf("got %q, and %q without one", got, none)
	}
}

func TestFieldNamesAreThoseThatCanBeIgnored(t *testing.T) {
	if got := plan.FieldNames(table{}); slices.Contains(got, "seed") || !slices.Equal(got[:2], []string{"hashKey", "tableClass"}) {
		t.Errorf("got %v", got)
	}
}
