package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

// Record is what must be known about a resource after a restart.
type Record struct {
	Kind   string
	Name   string
	Member string
	// ID is empty while the record is only the intent to create.
	ID string
	// Created is when we created the resource, or meant to. It is zero for one that we found.
	Created time.Time
	// Applied holds a digest of each field, attribute and tag that we set. It tells drift from an
	// edit, and our keys from other people's. It is nil until the resource has first been as wanted.
	Applied map[string]string
	// Intended are the attributes and tags that a write may have set without its
	// success having reached Applied. They are ours to reset all the same. A secret
	// among them is sent again, whatever Applied says.
	Intended []string
	// Sent holds a digest of each field that AWS has taken since Applied was written, and that reads do not show in full.
	Sent map[string]string
	// Lingering holds a digest of each value that stays in AWS although it is not the one declared.
	Lingering map[string]string
	Outputs   map[string]string
	// Deleting says that a slow deletion has begun, so that its end is no drift.
	Deleting bool
	// AdoptionSpent says that the present request for adoption has been honoured.
	AdoptionSpent bool
	// Borrowed says that the resource was made elsewhere, and Added what we have put on it.
	Borrowed bool
	Added    []string
}

// Latest returns the record of a resource that exists. A successor comes after what it replaces.
func Latest(records []Record, kind, name string) (Record, bool) {
	for _, r := range slices.Backward(records) {
		if r.Kind == kind && r.Name == name && r.ID != "" {
			return r, true
		}
	}
	return Record{}, false
}

// wroteTag reports whether the stack itself gave a tag this value. The record may be nil.
func (r *Record) wroteTag(key, value string) bool {
	return r != nil && r.Applied[tagPath(key)] == Digest(value)
}

// WroteOtherTag reports whether the stack gave a tag another value than this.
func (r *Record) WroteOtherTag(key, value string) bool {
	return r.Applied[tagPath(key)] != "" && !r.wroteTag(key, value)
}

// paths returns the fields, attributes and tags that we have set, or may have.
func (r Record) paths() []string {
	return slices.AppendSeq(slices.Clone(r.Intended), maps.Keys(r.Applied))
}

// has reports whether a path is among [Record.paths].
func (r Record) has(path string) bool {
	return r.Applied[path] != "" || slices.Contains(r.Intended, path)
}

// hasPartOf reports whether the record knows of a field or of one of its attributes.
func (r Record) hasPartOf(fieldName string) bool {
	isOfField := func(path string) bool { return path == fieldName || strings.HasPrefix(path, fieldName+".") }
	return slices.ContainsFunc(slices.AppendSeq(r.paths(), maps.Keys(r.Lingering)), isOfField)
}

// intend marks the keys that are about to be set for the first time as ours, so
// that they are reset later even if the write's success is never recorded. It
// marks a new secret or unread value too, since no read could tell whether that write took effect.
func (r *Record) intend(changes []Change) {
	for _, c := range changes {
		newKey := c.field.resettable() && !r.has(c.Field)
		unreadAndUpdatable := c.field.unread && !c.field.replace
		isHidden := c.field.secret || unreadAndUpdatable
		newHidden := isHidden && !c.Drift && !slices.Contains(r.Intended, c.Field)
		if newKey || newHidden {
			r.Intended = append(slices.Clip(r.Intended), c.Field)
		}
	}
}

func (s *Stack) record(kind, id string) *Record {
	i := slices.IndexFunc(s.Records, func(r Record) bool { return r.ID == id && r.Kind == kind })
	if i >= 0 {
		return &s.Records[i]
	}
	return nil
}

// recordCopy is for a plan, which outlives changes to the list of records.
func (s *Stack) recordCopy(kind, id string) *Record {
	r := s.record(kind, id)
	if r != nil {
		return new(*r)
	}
	return nil
}

// intent returns the index of an intent, or -1. An empty name matches any.
func (s *Stack) intent(kind, name string) int {
	return slices.IndexFunc(s.Records, func(r Record) bool { return r.Kind == kind && r.ID == "" && cmp.Or(name, r.Name) == r.Name })
}

// Intend brings the records up to date with a plan before it is applied: it
// notes what was found, forgets what is gone, and, if the plan will be applied,
// adds the intent to create. The caller stores them before any write, so that
// a crash at any point leaves a trace of all that may exist.
func (s *Stack) Intend(p *Plan, applying bool) {
	wanted := map[Ref]*node{}
	for _, n := range p.nodes {
		wanted[n.ref()] = n
	}
	for _, l := range p.leftovers {
		if l.record == nil {
			s.noteUnheard(l, wanted)
		}
	}
	for _, n := range p.nodes {
		// A record is proof of ownership, so what is being adopted gets none until it has our tags.
		if n.have != nil && n.have.notOurs == nil && !n.awaitsOurTags() {
			s.note(n, n.inLine() && !p.awaitsMove(n))
		}
	}
	if !s.Unreadable() {
		s.Records = slices.DeleteFunc(s.Records, func(r Record) bool { return s.obsolete(r, wanted[refTo(r.Kind, r.Name)]) })
	}
	s.forgetConfirmed(p)
	if applying {
		s.intendWrites(p)
	}
}

// obsolete reports whether a record stands for nothing any more. wanted is the resource of its name, if any.
func (s *Stack) obsolete(r Record, wanted *node) bool {
	// The record of a missing resource is what makes its absence drift.
	missing := wanted != nil && wanted.have == nil
	exists := r.ID != "" && s.seen(r)
	// A request for adoption stays spent while somebody else's resource has taken the place of ours.
	displaced := r.AdoptionSpent && wanted != nil && wanted.have != nil && wanted.have.notOurs != nil
	return !missing && !exists && !displaced && s.invisibleFor(r) <= 0
}

// seen reports whether the last read showed the resource of a record, or one that an intent may stand for.
func (s *Stack) seen(r Record) bool {
	k := s.actual.kinds[r.Kind]
	return k != nil && slices.ContainsFunc(k.found, func(f observed) bool {
		if r.ID == "" {
			return f.Name == r.Name || f.Name == ""
		}
		return f.ID == r.ID
	})
}

func (s *Stack) intendWrites(p *Plan) {
	relations := p.relations()
	for _, step := range p.Steps {
		if !step.Takeable() {
			continue
		}
		switch step.Op {
		case Create:
			// An intent that is stored and taken back would cost two writes of the Stack in every reconcile of a wait.
			step.Err = relations.stalled(step.node)
			if step.Err == nil {
				s.intendCreation(step)
			}
		case Modify:
			r := s.record(step.Kind, step.ID)
			if r != nil {
				r.intendUpdate(step.node, step.Changes)
			}
		}
	}
}

func (s *Stack) intendCreation(step *Step) {
	step.newIntent = s.intent(step.Kind, step.Name) < 0
	if step.newIntent {
		s.Records = append(s.Records, Record{Kind: step.Kind, Name: step.Name, Member: step.Member, Created: s.Now()})
	}
	s.Records[s.intent(step.Kind, step.Name)].intend(step.Changes)
}

func (r *Record) intendUpdate(n *node, changes []Change) {
	r.intend(changes)
	if r.Borrowed {
		r.noteAdditions(n, changes)
	}
}

// noteUnheard records a leftover that a create has made without our hearing of it.
// The record keeps the keys that were set, in case the resource is wanted again.
func (s *Stack) noteUnheard(l *leftover, wanted map[Ref]*node) {
	i := s.intent(l.driver.Name, l.Name)
	if i < 0 || s.unexplained(l) {
		return
	}
	made := s.Records[i]
	made.ID = l.ID
	if wanted[refTo(made.Kind, made.Name)] == nil {
		s.Records[i] = made
		return
	}
	if l.Name == "" {
		return
	}
	if l.State == Failed {
		// With the same token, AWS would answer the successor's create with the resource that failed.
		s.Records[i].Created = s.Now()
	}
	// The intent may stand for its successor too, whose record must come after.
	first := slices.IndexFunc(s.Records, func(r Record) bool { return r.Kind == made.Kind && r.Name == made.Name })
	s.Records = slices.Insert(s.Records, first, made)
}

// dropIntent forgets the intent of a create that certainly did not happen. One
// from an earlier plan stays, since that plan's call may have gone through.
func (s *Stack) dropIntent(step *Step) {
	i := s.intent(step.Kind, step.Name)
	if i >= 0 && step.newIntent {
		s.Records = slices.Delete(s.Records, i, i+1)
	}
}

// noteCreated records a new resource in place of its intent and of any
// predecessor that is gone.
func (s *Stack) noteCreated(n *node) {
	delete(s.deleted, n.have.ID)
	created := Record{Kind: n.driver.Name, Name: n.Name, Member: n.Member, ID: n.have.ID, Created: s.Now(), Outputs: n.have.Outputs}
	intentAt := s.intent(n.driver.Name, n.Name)
	if intentAt >= 0 {
		created.Intended = s.Records[intentAt].Intended
	}
	s.Records = slices.DeleteFunc(s.Records, func(r Record) bool {
		// This comes first, since asking whether each record was seen would make a large stack's creation cubic.
		if r.Kind != n.driver.Name || r.Name != n.Name {
			return false
		}
		predecessorLivesOn := r.ID != "" && r.ID != n.have.ID && s.seen(r)
		return !predecessorLivesOn
	})
	created.noteSent(n.want.digests, specFields(n.want.spec)...)
	for _, name := range n.have.Omitted {
		created.noteSent(nil, fieldNamed(n.want.spec, name))
	}
	n.past.Sent = created.Sent
	s.Records = append(s.Records, created)
}

// note records a wanted resource that exists; inLine says that it is as wanted.
func (s *Stack) note(n *node, inLine bool) *Record {
	r := s.record(n.driver.Name, n.have.ID)
	if r == nil {
		found := Record{Kind: n.driver.Name, ID: n.have.ID, Intended: n.past.Intended}
		i := s.intent(n.driver.Name, n.Name)
		if i >= 0 {
			if !n.have.adopting {
				found.Created = s.Records[i].Created
			}
			s.Records = slices.Delete(s.Records, i, i+1)
		}
		s.Records = append(s.Records, found)
		r = &s.Records[len(s.Records)-1]
	}
	r.Name, r.Member, r.Outputs, r.Borrowed = n.Name, n.Member, n.have.Outputs, n.have.Borrowed
	if r.Borrowed && len(r.Added) == 0 && !n.have.adopting {
		r.Added = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.evidentAdditions(n), s.additionsTo(n.have.Found)))))
	}
	s.noteAdoption(r, n, inLine)
	if n.compared {
		r.Lingering = n.lingering
	}
	if inLine {
		r.Applied, r.Intended, r.Sent, r.Deleting = n.applied(), nil, nil, false
		r.forgetRemovedAdditions(n.have.Found)
	}
	return r
}

// noteApplied records the fields of an update that has only gone through in part.
func (s *Stack) noteApplied(n *node, changes []Change) {
	r := s.record(n.driver.Name, n.have.ID)
	if r == nil || r.Applied == nil {
		return
	}
	r.Applied = maps.Clone(r.Applied)
	for _, c := range changes {
		digest, wanted := n.want.digests[c.Field]
		if wanted {
			r.Applied[c.Field] = digest
		}
	}
}

// applied returns the digests to record for a resource that is in line. A secret that is ignored has not been sent.
func (n *node) applied() map[string]string {
	digests := maps.Clone(n.want.digests)
	n.keepUnapplied(digests)
	for _, f := range specFields(n.want.spec) {
		if !f.secret || !n.want.ignores(f.name) {
			continue
		}
		delete(digests, f.name)
		sent, _ := n.past.lastSent(f)
		if sent != "" {
			digests[f.name] = sent
		}
	}
	return digests
}

// forget drops all that is known of a resource that is gone, or no longer ours.
func (s *Stack) forget(kind, id string) {
	k := s.actual.kinds[kind]
	// The plan points into the old slice.
	k.found = slices.DeleteFunc(slices.Clone(k.found), func(f observed) bool { return f.ID == id })
	s.Records = slices.DeleteFunc(s.Records, func(r Record) bool { return r.Kind == kind && r.ID == id })
	maps.DeleteFunc(s.pending, func(write pendingWrite, _ writeHistory) bool { return write.id == id })
	s.forgetFailed(id)
}

// OwnedRecords returns a record of each of the stack's own resources as last seen.
func (s *Stack) OwnedRecords() []Record {
	var records []Record
	for _, f := range s.Owned() {
		r := Record{Kind: f.Spec.Kind(), Name: cmp.Or(f.Name, f.ID), ID: f.ID}
		known := s.record(r.Kind, r.ID)
		if known != nil {
			r = *known
		}
		r.Outputs, r.Borrowed = f.Outputs, f.Borrowed
		records = append(records, r)
	}
	return records
}

// RecordOwned makes the records say what exists, for a stack that is only
// being watched. It does nothing unless every kind could be read.
func (s *Stack) RecordOwned() {
	if !s.Unreadable() {
		s.Records = slices.DeleteFunc(s.OwnedRecords(), func(r Record) bool { return r.Borrowed && s.record(r.Kind, r.ID) == nil })
	}
}
