package plan

import (
	"maps"
	"slices"
	"time"
)

// Stack brings one stack's resources in line: [Stack.Prepare], then
// [Stack.Intend], then [Stack.Apply]. It keeps what it last saw, updated by its
// own writes, so that an edit needs no reads. It is not safe for concurrent use.
type Stack struct {
	// Kinds are the kinds that the stack may hold, parents before children.
	Kinds   []Driver
	Desired Desired
	// Records are read and updated by all three phases. The caller stores them.
	Records []Record
	// Now is the clock.
	Now func() time.Time
	// Lag multiplies every kind's [Timing].
	Lag float64

	actual  actualState
	pending map[pendingWrite]writeHistory
	// unfinished are the creations that AWS may have carried out, and that ended in a wait.
	unfinished map[Ref]*Step
	recent     []recentWrite
	// deleted says when we deleted each resource that reads may go on showing, by its id.
	deleted  map[string]time.Time
	failures map[Ref]failureHistory
}

// actualState is what was last seen of a stack, by kind.
type actualState struct {
	kinds map[string]*reading
}

// reading is the latest read of one kind, with our own writes since then applied to it.
type reading struct {
	found []observed
	// elsewhere is what the read showed of the stack's other sides.
	elsewhere []Found[Spec]
	// at is the time since which all of found has been read or written.
	at time.Time
	// invalidAt asks for a read no older than itself.
	invalidAt time.Time
	// err is why the last read failed. Nothing is then known of the kind.
	err error

	// The rest is what the kind was asked, and so what the answer is good for.

	// sought are the names of the resources that were wanted, sorted.
	sought []string
	// forDeletion says that the answer tells what is protected.
	forDeletion bool
	// thorough says that every field was read.
	thorough bool
	// alsoRead are the fields that were read although they were neither wanted nor on record.
	alsoRead []string
	// partial says that nothing was wanted, so that the kind may have left out details.
	partial bool
	// adopting says that the kind looked for what could be adopted.
	adopting   bool
	borrowable bool
}

// observed is a found resource with what the rule of ownership makes of it.
type observed struct {
	Found[Spec]
	// notOurs is why the stack must leave the resource alone.
	notOurs error
	// adopting says that the resource is ours only by a request for adoption, and has yet to get our tags.
	adopting bool
	// lagging says that the read has yet to show an update, which Found has all the same.
	lagging bool
}

func (a *actualState) owned(kind string) []Found[Spec] {
	var out []Found[Spec]
	k := a.kinds[kind]
	if k != nil {
		for _, f := range k.found {
			if f.notOurs == nil {
				out = append(out, f.Found)
			}
		}
	}
	return out
}

func (a *actualState) put(kind string, f Found[Spec]) {
	k := a.kinds[kind]
	f.Spec = withoutSecrets(f.Spec)
	i := slices.IndexFunc(k.found, func(o observed) bool { return o.ID == f.ID })
	if i >= 0 {
		k.found[i].Found, k.found[i].notOurs = f, nil
	} else {
		k.found = append(k.found, observed{Found: f})
	}
}

// Rest drops what is of no use until the next Prepare, before which Desired has to be set again.
func (s *Stack) Rest() {
	s.Desired = Desired{}
	// An empty map or slice keeps the room that it once needed.
	s.forgetShown()
	if len(s.recent) == 0 {
		s.recent = nil
	}
	if len(s.pending) == 0 {
		s.pending = nil
	}
	if len(s.unfinished) == 0 {
		s.unfinished = nil
	}
}

// Observed reports whether the stack has been looked at in AWS yet.
func (s *Stack) Observed() bool { return s.actual.kinds != nil }

// Unreadable reports whether the last read of some kind failed.
func (s *Stack) Unreadable() bool {
	return slices.ContainsFunc(s.Kinds, func(d Driver) bool { return s.readError(d.Name) != nil })
}

func (s *Stack) readError(kind string) error {
	k := s.actual.kinds[kind]
	if k != nil {
		return k.err
	}
	return nil
}

// VerifiedAt returns the time since which every kind has been read, or the zero time if one has not.
func (s *Stack) VerifiedAt() time.Time {
	oldest := s.Now()
	for _, d := range s.Kinds {
		k := s.actual.kinds[d.Name]
		if k == nil || k.err != nil {
			return time.Time{}
		}
		if k.at.Before(oldest) {
			oldest = k.at
		}
	}
	return oldest
}

// Owned returns the stack's own resources as last seen, each under the name
// that it is recorded by.
func (s *Stack) Owned() []Found[Spec] {
	names := make(map[[2]string]string, len(s.Records))
	for _, r := range s.Records {
		names[[2]string{r.Kind, r.ID}] = r.Name
	}
	out := slices.Grow([]Found[Spec](nil), len(s.Records))
	for _, d := range s.Kinds {
		for _, f := range s.actual.owned(d.Name) {
			name, ok := names[[2]string{d.Name, f.ID}]
			if ok {
				f.Name = name
			}
			out = append(out, f)
		}
	}
	return out
}

// FromRecords returns the recorded resources as they are wanted, so that a stack
// that has not been observed yet can be swept.
func (s *Stack) FromRecords() []Found[Spec] {
	ids, outputs := map[Ref]string{}, map[Ref]map[string]string{}
	for _, r := range s.Records {
		ref := refTo(r.Kind, r.Name)
		if r.ID != "" {
			ids[ref], outputs[ref] = r.ID, r.Outputs
		}
	}
	var out []Found[Spec]
	for _, r := range s.Desired.Resources {
		ref := refTo(r.Spec.Kind(), r.Name)
		if ids[ref] != "" {
			out = append(out, Found[Spec]{ID: ids[ref], Name: r.Name, Spec: withoutSecrets(resolve(r.Spec, ids)), Outputs: outputs[ref], fromRecord: true})
		}
	}
	return out
}

// Invalidate makes the next Prepare read a kind again, no earlier than since.
func (s *Stack) Invalidate(kind string, since time.Time) {
	k := s.actual.kinds[kind]
	if k != nil && since.After(k.invalidAt) {
		k.invalidAt = since
	}
}

// InvalidateAll makes the next Prepare read every kind again, however lately it was read.
func (s *Stack) InvalidateAll() {
	for _, k := range s.actual.kinds {
		k.at = time.Time{}
	}
}

// Started notes that a resource that was Starting has been seen to be Ready.
func (s *Stack) Started(id string) {
	for _, k := range s.actual.kinds {
		for i, f := range k.found {
			if f.ID == id && f.State == Starting {
				k.found[i].State, k.found[i].Detail = Ready, ""
			}
		}
	}
}

// driver returns the zero Driver for a kind that the stack no longer has.
func (s *Stack) driver(kind string) Driver {
	i := s.rank(kind)
	if i >= 0 {
		return s.Kinds[i]
	}
	return Driver{}
}

func (s *Stack) rank(kind string) int {
	return slices.IndexFunc(s.Kinds, func(d Driver) bool { return d.Name == kind })
}

// resolveNode works out what is wanted of a resource, given the ids known so far.
func (s *Stack) resolveNode(n *node, ids map[Ref]string) resolved {
	ignore := n.Ignore
	if n.isNew() {
		// An ignored field that has a value is set once, also where the create call cannot carry it.
		ignore = slices.DeleteFunc(slices.Clone(ignore), func(path string) bool {
			f, _ := fieldOfPath(n.Spec, path)
			return f != nil && !isEmpty(f.of(n.Spec)) && !isTagPath(path)
		})
	}
	if n.have != nil && n.have.Borrowed {
		ignore = slices.Concat(ignore, n.Defaults)
	}
	want := newResolved(resolve(n.Spec, ids), s.wantedTags(n), ignore, s.Desired.ClusterUID)
	marks := s.wantedFootprint(n, want)
	if marks != "" {
		want.tags[FootprintTag], want.digests[tagPath(FootprintTag)] = marks, Digest(marks)
	}
	return want
}

func (s *Stack) wantedTags(n *node) map[string]string {
	if n.driver.retag == nil {
		return nil
	}
	tags := map[string]string{}
	maps.Copy(tags, n.Tags)
	if n.driver.Traits.Proof == ByTags {
		tags[ClusterUIDTag] = s.Desired.ClusterUID
		side := s.Desired.Side
		if side.Former {
			tags[FormerSideTag] = markOf(side.Name)
		}
	}
	createdByUs := n.have == nil || n.isNew() || n.have.Tags[OriginTag] == originCreated
	if n.driver.Traits.HoldsData && createdByUs {
		tags[OriginTag] = originCreated
	}
	if n.have != nil && n.have.Borrowed && len(tags) > 0 {
		tags[OriginTag] = OriginBorrowed
	}
	return tags
}
