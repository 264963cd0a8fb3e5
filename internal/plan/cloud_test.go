package plan_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/moorline/moorline/internal/plan"
)

// The kinds of these tests are a small load balancer and a table. They live in a cloud in memory, which refuses
// what AWS would: a reference to nothing, deleting what is in use, and two rules in one place.

type pool struct {
	Protocol string `plan:"replace"`
	Size     int
	Settings map[string]string `plan:"keys"`
}

type balancer struct {
	Scheme string             `plan:"replace"`
	Pools  plan.Set[plan.Ref] `plan:"additive"`
	Idle   int                `plan:"optional"`
}

type firewall struct {
	Balancer plan.Ref `plan:"parent,guard"`
}

type listener struct {
	Balancer plan.Ref `plan:"parent"`
	Port     int
	Pool     plan.Ref
}

type rule struct {
	Listener plan.Ref `plan:"parent"`
	Place    int      `plan:"place"`
	Path     string
	Pool     plan.Ref
}

type table struct {
	Seed      string            `plan:"create"`
	HashKey   string            `plan:"replace"`
	Label     string            `plan:"fixed"`
	Class     string            `json:"tableClass" plan:"optional"`
	Policy    string            `plan:"reset"`
	Retention int               `plan:"optional,slow"`
	Settings  map[string]string `plan:"keys"`
	Readers   plan.Set[string]
	Public    bool
	Stream    string
	Password  plan.Secret
	Logins    []*login
}

type login struct {
	User  string
	Token plan.Secret
}

func (pool) Kind() string     { return "pool" }
func (balancer) Kind() string { return "balancer" }
func (firewall) Kind() string { return "firewall" }
func (listener) Kind() string { return "listener" }
func (rule) Kind() string     { return "rule" }
func (table) Kind() string    { return "table" }

func (firewall) Key() string   { return "the only one" }
func (l listener) Key() string { return fmt.Sprint(l.Port) }
func (r rule) Key() string     { return r.Path }

// links returns the resource that contains one, and the others that it refers to.
func links(spec plan.Spec) (parent plan.Ref, uses []plan.Ref) {
	switch s := spec.(type) {
	case balancer:
		uses = s.Pools
	case firewall:
		parent = s.Balancer
	case listener:
		parent, uses = s.Balancer, []plan.Ref{s.Pool}
	case rule:
		parent, uses = s.Listener, []plan.Ref{s.Pool}
	}
	return parent, uses
}

type item = plan.Found[plan.Spec]

type cloud struct {
	items  []*item
	traits map[string]*plan.Traits
	made   int
	// log holds the writes that took effect, as "create pool a", and reads the kinds that were read.
	log, reads []string
	// harm holds what a plan should never have asked for.
	harm   []string
	tokens []string
	// removals are the deletions that were asked for.
	removals []plan.Removal[plan.Spec]

	// refuse is asked before a write takes effect, and loseReply after.
	refuse, loseReply func(write string) error
	// onCreate changes a resource as it comes into being.
	onCreate func(*item)
	// onCall sees the name of each method that is called, as "table.Observe".
	onCall     func(method string)
	unreadable map[string]bool
	invisible  map[string]bool
	quota      map[string]int
	// deaf accepts updates without effect, and slow leaves a deletion under way.
	deaf, slow bool
	// frugal reads only those of a table's resettable fields that are managed.
	frugal bool
	// namesAreIDs gives a resource that is made again the id that it had.
	namesAreIDs bool
}

func newCloud() *cloud {
	none := func(string) error { return nil }
	return &cloud{
		refuse: none, loseReply: none, onCreate: func(*item) {}, onCall: func(string) {},
		unreadable: map[string]bool{}, invisible: map[string]bool{}, quota: map[string]int{},
		traits: map[string]*plan.Traits{
			"pool":     {},
			"balancer": {Replacement: plan.AfterApproval, Borrowable: true},
			"firewall": {Proof: plan.ByParent, Listed: true, Outlives: true},
			"listener": {Proof: plan.ByParent, Listed: true},
			"rule":     {Proof: plan.ByParent, Listed: true},
			"table":    {Replacement: plan.Never, HoldsData: true, Timing: plan.Timing{SlowConverge: 15 * time.Minute}},
		},
	}
}

func (c *cloud) drivers() []plan.Driver {
	return []plan.Driver{
		plan.NewDriver(tagged[pool]{kind[pool]{c}}),
		plan.NewDriver(balancers{tagged[balancer]{kind[balancer]{c}}}),
		plan.NewDriver(kind[firewall]{c}),
		plan.NewDriver(tagged[listener]{kind[listener]{c}}),
		plan.NewDriver(rules{tagged[rule]{kind[rule]{c}}}),
		plan.NewDriver(tables{tagged[table]{kind[table]{c}}}),
	}
}

func (c *cloud) byID(id string) *item {
	if i := slices.IndexFunc(c.items, func(f *item) bool { return f.ID == id }); i >= 0 {
		return c.items[i]
	}
	return nil
}

// remove takes a resource away together with its contents.
func (c *cloud) remove(id string) {
	c.items = slices.DeleteFunc(c.items, func(f *item) bool { return f.ID == id })
	for _, f := range slices.Clone(c.items) {
		if parent, _ := links(f.Spec); string(parent) == id {
			c.remove(f.ID)
		}
	}
}

func (c *cloud) write(op string, f item, do func() error) error {
	name := f.Name
	if name == "" {
		name = f.ID
	}
	write := op + " " + f.Spec.Kind() + " " + name
	if err := c.refuse(write); err != nil {
		return err
	}
	if err := do(); err != nil {
		c.harm = append(c.harm, write+": "+err.Error())
		return err
	}
	c.log = append(c.log, write)
	return c.loseReply(write)
}

func (c *cloud) check(id string, spec plan.Spec) error {
	parent, uses := links(spec)
	for _, ref := range append([]plan.Ref{parent}, uses...) {
		if ref != "" && c.byID(string(ref)) == nil {
			return fmt.Errorf("%s does not exist", ref)
		}
	}
	if r, ok := spec.(rule); ok {
		for _, other := range c.items {
			if o, ok := other.Spec.(rule); ok && other.ID != id && o.Listener == r.Listener && o.Place == r.Place {
				return fmt.Errorf("the place %d is taken", r.Place)
			}
		}
	}
	return nil
}

// asRead returns a copy of a resource without its secrets.
func asRead[S plan.Spec](stored *item) plan.Found[S] {
	f := *stored
	f.Tags = maps.Clone(f.Tags)
	if t, ok := f.Spec.(table); ok {
		logins := t.Logins
		t.Password, t.Logins = "", nil
		for _, l := range logins {
			t.Logins = append(t.Logins, &login{User: l.User})
		}
		f.Spec = t
	}
	return plan.Of[S]([]item{f})[0]
}

type kind[S plan.Spec] struct{ *cloud }

func (kind[S]) name() string {
	var zero S
	return zero.Kind()
}

func (k kind[S]) called(method string) { k.onCall(k.name() + "." + method) }

func (k kind[S]) Traits() plan.Traits { return *k.traits[k.name()] }

var errUnreadable = errors.New("the read failed")

// Observe returns all that a container of the stack's holds, and of other kinds everything, whoever owns it.
func (k kind[S]) Observe(_ context.Context, q plan.Query[S]) (found []plan.Found[S], _ error) {
	k.called("Observe")
	k.reads = append(k.reads, k.name())
	if k.unreadable[k.name()] {
		return nil, errUnreadable
	}
	reachable := map[plan.Ref]bool{"": true}
	for _, f := range plan.Ours[balancer](q) {
		reachable[plan.Ref(f.ID)] = true
	}
	for _, f := range plan.Ours[listener](q) {
		reachable[plan.Ref(f.ID)] = true
	}
	for _, stored := range k.items {
		if parent, _ := links(stored.Spec); stored.Spec.Kind() != k.name() || !reachable[parent] || k.invisible[stored.ID] {
			continue
		}
		f := asRead[S](stored)
		f.Named = f.ID == q.Lookup
		if !q.Deleting {
			f.Protected = ""
		}
		found = append(found, f)
	}
	return found, nil
}

func (k kind[S]) Create(_ context.Context, want S, with plan.Creation) (plan.Found[S], error) {
	k.called("Create")
	k.tokens = append(k.tokens, with.Token)
	existing := slices.DeleteFunc(slices.Clone(k.items), func(f *item) bool { return f.Spec.Kind() != k.name() })
	if limit, limited := k.quota[k.name()]; limited && len(existing) >= limit {
		return plan.Found[S]{}, plan.Refuse(plan.QuotaExceeded, "too many")
	}
	k.made++
	f := &item{ID: fmt.Sprint(k.name(), "-", k.made), Name: with.Tags["name"], Spec: want, Tags: maps.Clone(with.Tags)}
	if k.namesAreIDs {
		f.ID = f.Name
	}
	k.onCreate(f)
	err := k.write("create", *f, func() error {
		err := k.check(f.ID, want)
		if err == nil {
			k.items = append(k.items, f)
		}
		return err
	})
	made := asRead[S](f)
	f.SecretOutputs = nil
	return made, err
}

func (k kind[S]) Update(_ context.Context, u plan.Update[S]) error {
	k.called("Update")
	return k.change("update", u.ID, func(f *item) error {
		if f.State == plan.Busy {
			return errors.New("it is busy")
		}
		updated := item{Spec: u.Want}
		// Only a move changes a rule's place.
		if old, ok := f.Spec.(rule); ok {
			edit(&updated, func(r *rule) { r.Place = old.Place })
		}
		err := k.check(u.ID, updated.Spec)
		if err == nil && !k.deaf {
			f.Spec = updated.Spec
		}
		return err
	})
}

func (c *cloud) change(op, id string, do func(*item) error) error {
	f := c.byID(id)
	if f == nil {
		return errors.New("not found")
	}
	return c.write(op, *f, func() error { return do(f) })
}

func (k kind[S]) Delete(_ context.Context, r plan.Removal[S]) error {
	k.called("Delete")
	k.removals = append(k.removals, plan.Removal[plan.Spec]{Found: item{ID: r.ID}, Superseded: r.Superseded, Disposal: r.Disposal})
	if k.byID(r.ID) == nil {
		return nil
	}
	err := k.change("delete", r.ID, func(f *item) error {
		for _, other := range k.items {
			if _, uses := links(other.Spec); slices.Contains(uses, plan.Ref(r.ID)) {
				return fmt.Errorf("%s uses it", other.ID)
			}
		}
		f.State = plan.Deleting
		if !k.slow {
			k.remove(r.ID)
		}
		return nil
	})
	if err == nil && k.slow {
		return plan.Wait(time.Second, "the deletion to end")
	}
	return err
}

type tagged[S plan.Spec] struct{ kind[S] }

func (k tagged[S]) Retag(_ context.Context, found plan.Found[S], set map[string]string, remove []string) error {
	k.called("Retag")
	return k.change("retag", found.ID, func(f *item) error {
		if len(merged(f.Tags, set)) > 50 {
			return errors.New("too many tags")
		}
		f.Tags = merged(f.Tags, set)
		maps.DeleteFunc(f.Tags, func(key, _ string) bool { return slices.Contains(remove, key) })
		return nil
	})
}

func merged(all ...map[string]string) map[string]string {
	out := map[string]string{}
	for _, tags := range all {
		maps.Copy(out, tags)
	}
	return out
}

type balancers struct{ tagged[balancer] }

func (k balancers) Sweep(_ context.Context, known []plan.Found[balancer], _ time.Time) (found []plan.Found[balancer], _ error) {
	k.called("Sweep")
	if k.unreadable[k.name()] {
		return nil, errUnreadable
	}
	for _, f := range known {
		if stored := k.byID(f.ID); stored != nil {
			found = append(found, asRead[balancer](stored))
		}
	}
	return found, nil
}

func (k balancers) Keep(_ context.Context, f plan.Found[balancer], _ plan.Identity) error {
	return k.change("keep", f.ID, func(stored *item) error {
		stored.Unattended = false
		return nil
	})
}

func (k balancers) Release(context.Context, plan.Found[balancer]) error {
	k.called("Release")
	return nil
}

type rules struct{ tagged[rule] }

// Arrange numbers the wanted rules from one, around the places of those that are not wanted.
func (k rules) Arrange(pairs []plan.Pair[rule]) error {
	k.called("Arrange")
	taken := map[int]bool{}
	var wanted []*rule
	for _, p := range pairs {
		if p.Want == nil {
			taken[p.Have.Spec.Place] = true
		} else {
			wanted = append(wanted, p.Want)
		}
	}
	slices.SortStableFunc(wanted, func(a, b *rule) int { return a.Place - b.Place })
	place := 0
	for _, r := range wanted {
		for place++; taken[place]; place++ {
		}
		r.Place = place
	}
	return nil
}

func (k rules) Move(_ context.Context, moves []plan.Pair[rule]) error {
	k.called("Move")
	return k.write("move", item{Name: "places", Spec: rule{}}, func() error {
		for _, move := range moves {
			edit(k.byID(move.Have.ID), func(r *rule) { r.Place = move.Want.Place })
		}
		return nil
	})
}

type tables struct{ tagged[table] }

func (k tables) Observe(ctx context.Context, q plan.Query[table]) ([]plan.Found[table], error) {
	found, err := k.tagged.Observe(ctx, q)
	for i := range found {
		if k.frugal && !q.Manages("", &q.Fields.Policy) {
			found[i].Spec.Policy = ""
		}
		if k.frugal && !q.Manages("", &q.Fields.Settings) {
			found[i].Spec.Settings = nil
		}
	}
	return found, err
}

// Normalize knows that the cloud reports the class "default" as "standard".
func (k tables) Normalize(want, have table) table {
	k.called("Normalize")
	if want.Class == "default" && have.Class == "standard" {
		want.Class = have.Class
	}
	return want
}

func (k tables) Replaces(u plan.Update[table]) string {
	k.called("Replaces")
	if u.Changed(&u.Want.Stream) && u.Spec.Stream != "" && u.Want.Stream != "" {
		return "the stream"
	}
	return ""
}

func (k tables) Delete(ctx context.Context, r plan.Removal[table]) error {
	if !r.SkipBackup {
		r.Tell("BackedUp", "the backup is "+r.ID+"-final")
	}
	return k.tagged.Delete(ctx, r)
}

// edit changes a resource in the cloud, as somebody would by hand.
func edit[S plan.Spec](f *item, change func(*S)) {
	spec := f.Spec.(S)
	change(&spec)
	f.Spec = spec
}
