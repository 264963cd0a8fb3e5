package plan

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// freshness is what a read of one kind has to be good for.
type freshness struct {
	// since is the time before which a read is too old.
	since time.Time
	// forDeletion says that a deletion will be decided from it.
	forDeletion bool
	// alsoRead are fields to read although they are neither wanted nor on record.
	alsoRead []string
}

// Prepare reads the kinds that it has not seen since the given time, that were
// invalidated, or of which something new is wanted, and returns the plan. Every
// deletion and revocation in it rests on a read made during the call. A kind that
// cannot be read is unknown, never absent: its steps wait, and the others go on.
func (s *Stack) Prepare(ctx context.Context, since time.Time) *Plan {
	start := s.Now()
	if s.Desired.Teardown() {
		since = start
	}
	for _, k := range s.actual.kinds {
		if k.err != nil {
			k.err, k.invalidAt = nil, start
		}
	}
	s.renewAdoption()
	s.observe(ctx, func(Driver) freshness { return freshness{since: since} })
	p := s.plan()
	// What a fresh read shows can call for one of another kind.
	for range s.Kinds {
		if !s.observe(ctx, func(d Driver) freshness { return p.freshnessNeeded(d, start) }) {
			break
		}
		p = s.plan()
	}
	return p
}

// freshnessNeeded asks for a read made after start if the plan deletes or revokes anything of a kind, or builds on it
// to make something again. It also asks for the fields that a footprint has brought to light.
func (p *Plan) freshnessNeeded(d Driver, start time.Time) freshness {
	var need freshness
	for _, step := range p.Steps {
		if step.remakesOn(d.Name) {
			need.since = start
		}
		if step.Kind != d.Name || !step.Takeable() {
			continue
		}
		revokes := step.Op == Modify && d.Traits.Revokes
		givesBack := step.Op == Release && len(step.Changes) > 0
		if step.Op == Delete || revokes || givesBack {
			need.since, need.forDeletion = start, need.forDeletion || step.Op == Delete
		}
	}
	for _, n := range p.nodes {
		if n.driver.Name == d.Name && len(n.dropped) > 0 {
			need.since, need.alsoRead = start, append(need.alsoRead, n.dropped...)
		}
	}
	return need
}

// remakesOn reports whether the step makes again a resource that refers to one of a kind. That may have gone with it, and
// under a policy that asks for our tags AWS denies a call on what does not exist.
func (s *Step) remakesOn(kind string) bool {
	if s.Op != Create || !s.Drift || !s.Takeable() {
		return false
	}
	return slices.ContainsFunc(refsOf(s.node.Spec), func(r Ref) bool { return strings.HasPrefix(string(r), string(refTo(kind, ""))) })
}

// observe reads each kind whose last read is not good enough, and reports whether there was any.
func (s *Stack) observe(ctx context.Context, needOf func(Driver) freshness) (readAny bool) {
	if s.actual.kinds == nil {
		s.actual.kinds = map[string]*reading{}
	}
	ids := map[Ref]string{}
	// A resource that has come to light may contain others, so the kinds after it are read too.
	var newParents bool
	for _, d := range s.Kinds {
		k, known := s.actual.kinds[d.Name]
		if !known {
			k = &reading{}
			s.actual.kinds[d.Name] = k
		}
		need := needOf(d)
		need.forDeletion = need.forDeletion || len(s.Desired.Resources) == 0
		if k.invalidAt.After(need.since) {
			need.since = k.invalidAt
		}
		if s.isFirstLookForAdoption(d, k) {
			// What is to be adopted may have been made a moment ago.
			need.since = s.Now()
		}
		before := s.actual.owned(d.Name)
		outdated := !known || newParents || !s.stillServes(d, k, need)
		if outdated && k.err == nil {
			s.read(ctx, d, need, ids)
			readAny = true
		}
		s.sortOut(d, ids)
		newParents = newParents || !sameIDs(before, s.actual.owned(d.Name))
	}
	return readAny
}

func (s *Stack) isFirstLookForAdoption(d Driver, k *reading) bool {
	hasOne := slices.ContainsFunc(s.Records, func(r Record) bool { return r.Kind == d.Name && r.ID != "" })
	return s.Desired.asksAdoption() && !k.adopting && !hasOne && len(s.wanted(d.Name)) > 0
}

// stillServes reports whether a kind's last read answers what would be asked now.
func (s *Stack) stillServes(d Driver, k *reading, need freshness) bool {
	wanted := s.wanted(d.Name)
	wantsMore := slices.ContainsFunc(wanted, func(r Resource) bool {
		_, wasSought := slices.BinarySearch(k.sought, r.Name)
		return !wasSought
	})
	switch {
	case need.since.After(k.at):
	case need.forDeletion && !k.forDeletion:
	case wantsMore && !d.Traits.Listed:
	case wantsMore && d.Traits.Communal:
	case len(wanted) > 0 && k.partial:
	case s.Desired.Thorough && !k.thorough:
	case slices.ContainsFunc(need.alsoRead, func(name string) bool { return !slices.Contains(k.alsoRead, name) }):
	case s.Desired.asksAdoption() && !k.adopting:
	default:
		return true
	}
	return false
}

func (s *Stack) read(ctx context.Context, d Driver, need freshness, ids map[Ref]string) {
	k, q := s.actual.kinds[d.Name], s.query(d, need, ids)
	found, err := d.observe(ctx, q)
	if err != nil {
		k.err = fmt.Errorf("reading %s: %w", d.Name, err)
		return
	}
	// A caller may ask for a read ahead of time, which does not make it any newer.
	at := slices.MinFunc([]time.Time{need.since, s.Now()}, time.Time.Compare)
	*k = reading{
		at: at, forDeletion: need.forDeletion, thorough: q.Thorough, alsoRead: need.alsoRead,
		partial: len(q.Wanted) == 0 && len(found) > 0, adopting: s.Desired.asksAdoption(), borrowable: d.Traits.Borrowable,
	}
	for _, w := range q.Wanted {
		k.sought = append(k.sought, w.Name)
	}
	slices.Sort(k.sought)
	for _, f := range found {
		if !s.onThisSide(d, f) {
			k.elsewhere = append(k.elsewhere, f)
			continue
		}
		if d.Traits.Single && len(q.Wanted) == 1 {
			f.Name = q.Wanted[0].Name
		}
		if s.justDeleted(d, f.ID) {
			f.State, f.Detail = Deleting, "it has been deleted"
		}
		k.found = append(k.found, s.withRecentWrites(d, f))
	}
}

func (s *Stack) query(d Driver, need freshness, ids map[Ref]string) Query[Spec] {
	q := Query[Spec]{Identity: s.Desired.Identity, Since: need.since, Deleting: need.forDeletion, alsoRead: need.alsoRead, actual: &s.actual}
	if !s.adoptionPending(d.Name) {
		q.Adopt, q.AdoptFrom = false, nil
	}
	for _, r := range s.wanted(d.Name) {
		q.Wanted = append(q.Wanted, Wanted[Spec]{r.Name, resolve(r.Spec, ids)})
	}
	for _, r := range s.Records {
		if r.ID != "" {
			q.StackIDs = append(q.StackIDs, r.ID)
		}
		if r.Kind == d.Name {
			q.Records = append(q.Records, r)
			q.Search = q.Search || r.ID == ""
		}
	}
	if len(s.Records) == 0 {
		q.Search = q.Inherited || q.Adopt
	}
	return q
}

func (s *Stack) wanted(kind string) []Resource {
	var out []Resource
	for _, r := range s.Desired.Resources {
		if r.Spec.Kind() == kind {
			out = append(out, r)
		}
	}
	return out
}

func sameIDs(a, b []Found[Spec]) bool {
	ids := make(map[string]bool, len(a))
	for _, f := range a {
		ids[f.ID] = true
	}
	return len(a) == len(b) && !slices.ContainsFunc(b, func(f Found[Spec]) bool { return !ids[f.ID] })
}
