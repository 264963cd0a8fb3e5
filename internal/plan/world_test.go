package plan_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/moorline/moorline/internal/plan"
)

var (
	ownerTags = map[string]string{"stack": "ours"}
	ourUID    = map[string]string{plan.ClusterUIDTag: "uid"}
	otherUID  = map[string]string{plan.ClusterUIDTag: "another"}
	errFault  = errors.New("the call failed")
)

// world is one stack, its cloud and a clock.
type world struct {
	*cloud
	*plan.Stack
	t   rapid.TB
	now time.Time
	// stored are the records that would outlive a crash.
	stored  []plan.Record
	crashed bool
	// last is the latest plan, and again what Apply said of it.
	last  *plan.Plan
	again bool
}

func newWorld(t rapid.TB) *world {
	w := &world{cloud: newCloud(), t: t, now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), Stack: &plan.Stack{}}
	w.Desired.Identity = plan.Identity{OwnerTags: ownerTags, ClusterUID: "uid", Stack: "test/ours"}
	w.restart()
	return w
}

// tick moves on at every reading, as a real clock does.
func (w *world) tick() time.Time {
	w.now = w.now.Add(time.Microsecond)
	return w.now
}

func (w *world) wait(d time.Duration) { w.now = w.now.Add(d) }

// restart forgets all but the stored records. It is also how a change of the cloud's traits takes effect.
func (w *world) restart() {
	w.crashed = false
	w.Stack = &plan.Stack{Kinds: w.drivers(), Desired: w.Desired, Records: cloned(w.stored), Now: w.tick, Lag: 1}
}

func cloned(records []plan.Record) []plan.Record {
	records = slices.Clone(records)
	for i := range records {
		r := &records[i]
		r.Applied, r.Intended, r.Added = maps.Clone(r.Applied), slices.Clone(r.Intended), slices.Clone(r.Added)
	}
	return records
}

func (w *world) want(resources ...plan.Resource) *world {
	w.Desired.Resources = resources
	return w
}

// reconcile reads whatever is older than since, and applies the plan as the controller does.
func (w *world) reconcile(since time.Time) *world {
	w.log, w.reads = nil, nil
	w.last = w.Prepare(context.Background(), since)
	w.Intend(w.last, true)
	w.stored = cloned(w.Records)
	w.again = w.Apply(context.Background(), w.last)
	if w.crashed {
		w.restart()
	} else {
		w.stored = cloned(w.Records)
	}
	return w
}

// pass reconciles from fresh reads, and quickPass from what was last seen.
func (w *world) pass() *world      { return w.reconcile(w.tick()) }
func (w *world) quickPass() *world { return w.reconcile(time.Time{}) }

// settle reconciles until there is nothing left to do, which must be soon and without harm.
func (w *world) settle() *world {
	w.t.Helper()
	for range 8 {
		w.wait(time.Hour)
		if len(w.pass().last.Steps) == 0 {
			return w.writes()
		}
	}
	w.t.Fatalf("the stack does not come to rest:\n%s%s", w.last, w.cloud)
	return w
}

// writes checks what the last reconcile did to the cloud.
func (w *world) writes(want ...string) *world {
	w.t.Helper()
	if !slices.Equal(w.log, want) || len(w.harm) > 0 {
		w.t.Fatalf("got the writes %q and the harm %q, want %q, from the plan\n%s", w.log, w.harm, want, w.last)
	}
	return w
}

// updates checks that the last reconcile did nothing but update one resource, and perhaps its tags.
func (w *world) updates(resource string) *world {
	w.t.Helper()
	w.log = slices.DeleteFunc(w.log, func(write string) bool { return write == "retag "+resource })
	return w.writes("update " + resource)
}

// step returns the last step that is described so.
func (w *world) step(description string) *plan.Step {
	w.t.Helper()
	for _, step := range slices.Backward(w.last.Steps) {
		if step.String() == description {
			return step
		}
	}
	w.t.Fatalf("there is no step %q in\n%s", description, w.last)
	return nil
}

// fails checks a step's reason and a part of its message.
func (w *world) fails(description string, reason plan.Reason, text string) *world {
	w.t.Helper()
	err := w.step(description).Err
	if err == nil || plan.IsWaiting(err) || plan.ReasonOf(err) != reason || !strings.Contains(err.Error(), text) {
		w.t.Fatalf("%s: got %v (%s), want %s with %q", description, err, plan.ReasonOf(err), reason, text)
	}
	return w
}

func (w *world) waits(description, text string) *world {
	w.t.Helper()
	if err := w.step(description).Err; !plan.IsWaiting(err) || !strings.Contains(err.Error(), text) {
		w.t.Fatalf("%s: got %v, want a wait for %q", description, err, text)
	}
	return w
}

func (w *world) atRest() *world {
	w.t.Helper()
	if len(w.last.Steps) > 0 {
		w.t.Fatalf("want no steps, got\n%s", w.last)
	}
	return w.writes()
}

// get returns the one resource of a name.
func (w *world) get(name string) *item {
	w.t.Helper()
	found := slices.DeleteFunc(slices.Clone(w.items), func(f *item) bool { return f.Name != name })
	if len(found) != 1 {
		w.t.Fatalf("%d resources are named %s in\n%s", len(found), name, w.cloud)
	}
	return found[0]
}

// add puts a resource into the cloud behind the stack's back.
func (w *world) add(id, name string, spec plan.Spec, tags ...map[string]string) *item {
	f := &item{ID: id, Name: name, Spec: spec, Tags: merged(tags...)}
	w.items = append(w.items, f)
	return f
}

// failing returns a hook of the cloud that fails the writes that begin with some text.
func failing(prefix string, err error) func(string) error {
	return func(write string) error {
		if strings.HasPrefix(write, prefix) {
			return err
		}
		return nil
	}
}

func (w *world) heal() *world {
	w.refuse, w.loseReply = failing("", nil), failing("", nil)
	clear(w.unreadable)
	return w
}

func (c *cloud) String() string {
	var b strings.Builder
	for _, f := range c.items {
		fmt.Fprintln(&b, f.ID, plan.Text(f.Spec), plan.Text(f.Tags))
	}
	return b.String()
}

func resource(name string, spec plan.Spec) plan.Resource {
	return plan.Resource{Name: name, Spec: spec, Tags: merged(ownerTags, map[string]string{"name": name})}
}

func of(member string, r plan.Resource) plan.Resource {
	r.Member = member
	return r
}

func ignoring(r plan.Resource, fields ...string) plan.Resource {
	r.Ignore = fields
	return r
}

var (
	lb     = resource("lb", balancer{Scheme: "internal"})
	lbRef  = plan.RefTo[balancer]("lb")
	guard  = resource("guard", firewall{lbRef})
	web    = resource("web", listener{Balancer: lbRef, Port: 80})
	webRef = plan.RefTo[listener]("web")
)

// route is a member's rule and the pool to which it leads, all three of the same name.
func route(name string, place int) []plan.Resource {
	return []plan.Resource{
		of(name, resource("pool-"+name, pool{})),
		of(name, resource(name, rule{Listener: webRef, Place: place, Path: "/" + name, Pool: plan.RefTo[pool]("pool-" + name)})),
	}
}

// site is a balancer with a listener and a route of each name, in that order.
func site(names ...string) []plan.Resource {
	resources := []plan.Resource{lb, web}
	for i, name := range names {
		resources = append(resources, route(name, i+1)...)
	}
	return resources
}
