package plan

import (
	"reflect"
	"slices"
)

// isBorrowed reports whether a resource that the stack uses was made by somebody else. Once it is true, the record
// and a tag keep it so, whatever the annotations say later. pairedWithIntent says that it stands in for a
// wanted resource that we meant to create.
func (s *Stack) isBorrowed(d Driver, f *observed, pairedWithIntent bool) bool {
	known := s.evidenceOn(d, f.Found)
	record := known.record
	if record == nil {
		record = &Record{}
	}
	switch {
	case record.Borrowed, f.Tags[OriginTag] == OriginBorrowed:
		return true
	case !record.Created.IsZero():
		return false
	case d.Traits.Borrowable && f.adopting && s.madeElsewhere(f):
		return true
	case d.Traits.Borrowable:
		return f.Named && s.Desired.AdoptByName
	}
	container := s.actual.borrowedContainer(f.Spec)
	// An intent alone does not tell what we made from what the owner did, which has no name to tell it by.
	intendedAndTagged := known.intended && !s.madeElsewhere(f)
	intendedAndUntaggable := pairedWithIntent && d.retag == nil
	if container == nil || intendedAndTagged || intendedAndUntaggable {
		return false
	}
	// The oldest Stacks do not record what is borrowed. What they list further inside, such as a rule, counts as
	// ours, so that it is not left behind; what lies directly inside, such as a listener, may be the owner's.
	if known.record != nil && parentOf(f.Spec) != Ref(container.ID) {
		return false
	}
	// Our tags tell ours from the owner's only after the container has been marked as borrowed.
	marked := container.Tags[OriginTag] == OriginBorrowed
	ours := known.record != nil || !s.madeElsewhere(f)
	return !marked || !ours
}

// borrowedContainer returns the borrowed resource, such as a load balancer, that holds a resource at any depth.
func (a *actualState) borrowedContainer(spec Spec) *observed {
	parent := parentOf(spec)
	if parent == "" || !a.borrows() {
		return nil
	}
	for _, k := range a.kinds {
		for i := range k.found {
			f := &k.found[i]
			switch {
			case f.ID != string(parent) || f.Spec.Kind() == spec.Kind():
			case parentOf(f.Spec) != "":
				return a.borrowedContainer(f.Spec)
			case f.Borrowed:
				return f
			}
		}
	}
	return nil
}

func (a *actualState) borrows() bool {
	for _, k := range a.kinds {
		if k.borrowable && slices.ContainsFunc(k.found, func(f observed) bool { return f.Borrowed }) {
			return true
		}
	}
	return false
}

// perhapsBorrows reports whether the stack uses something that was made elsewhere, or cannot tell for a read that failed.
func (s *Stack) perhapsBorrows() bool {
	unknown := slices.ContainsFunc(s.Kinds, func(d Driver) bool { return d.Traits.Borrowable && s.readError(d.Name) != nil })
	return unknown || s.actual.borrows()
}

// elementPath names one element of an additive field in [Record.Added].
func elementPath(f *field, element reflect.Value) string { return f.name + "[" + render(element) + "]" }

// ownersElements returns what an additive field of a borrowed resource holds that we did not put there.
func (s *Stack) ownersElements(f *field, have Found[Spec]) reflect.Value {
	added, owned := s.additionsTo(have), s.Owned()
	theirs := reflect.MakeSlice(f.of(have.Spec).Type(), 0, 0)
	for _, element := range f.of(have.Spec).Seq2() {
		isOurResource := slices.ContainsFunc(owned, func(own Found[Spec]) bool { return own.ID == element.String() })
		if !isOurResource && !slices.Contains(added, elementPath(f, element)) {
			theirs = reflect.Append(theirs, element)
		}
	}
	return theirs
}

// withOwnersElements returns want with the owner's share in each additive field.
func (s *Stack) withOwnersElements(want Spec, have Found[Spec]) Spec {
	for _, f := range specFields(want) {
		if f.additive {
			want = f.with(want, reflect.AppendSlice(s.ownersElements(f, have), f.of(want)))
		}
	}
	return want
}

// noteAdditions records the elements and tags that an update is about to add to a borrowed resource.
func (r *Record) noteAdditions(n *node, changes []Change) {
	var paths []string
	for _, c := range changes {
		if c.field == tagsField && c.From == "" {
			paths = append(paths, c.Field)
		}
		if !c.field.additive {
			continue
		}
		present := elements(c.field.of(n.have.Spec))
		for _, element := range c.field.of(n.want.spec).Seq2() {
			if isResolved(element) && !slices.Contains(present, render(element)) {
				paths = append(paths, elementPath(c.field, element))
			}
		}
	}
	r.Added = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.Added, paths))))
}

// forgetRemovedAdditions drops what we have taken off a borrowed resource again. If it returns, it is the owner's.
func (r *Record) forgetRemovedAdditions(have Found[Spec]) {
	if len(r.Added) == 0 {
		return
	}
	present := map[string]bool{}
	for key := range have.Tags {
		present[tagPath(key)] = true
	}
	for _, f := range specFields(have.Spec) {
		if !f.additive {
			continue
		}
		for _, element := range f.of(have.Spec).Seq2() {
			present[elementPath(f, element)] = true
		}
	}
	r.Added = slices.DeleteFunc(slices.Clone(r.Added), func(path string) bool { return !present[path] })
}

// evidentAdditions returns what must be ours on a borrowed resource even if neither a record nor its footprint says
// so: other stacks' resources, and tags in the domain of an owner tag.
func (s *Stack) evidentAdditions(n *node) (paths []string) {
	for _, f := range specFields(n.have.Spec) {
		if !f.additive {
			continue
		}
		for _, element := range f.of(n.have.Spec).Seq2() {
			if slices.Contains(s.Desired.Provided, element.String()) {
				paths = append(paths, elementPath(f, element))
			}
		}
	}
	for key := range n.Tags {
		if s.Desired.inOwnersDomain(key) {
			paths = append(paths, tagPath(key))
		}
	}
	return paths
}

func isResolved(v reflect.Value) bool { return v.Type() != refType || Ref(v.String()).Resolved() }

// givenBack returns a borrowed resource without what we added, and the changes that make it so. A field that would
// be left empty stays, since AWS refuses that for most.
func (s *Stack) givenBack(have Found[Spec]) (Spec, []Change) {
	spec := have.Spec
	var changes []Change
	for _, f := range specFields(spec) {
		if !f.additive {
			continue
		}
		theirs, all := s.ownersElements(f, have), f.of(have.Spec)
		if 0 < theirs.Len() && theirs.Len() < all.Len() {
			spec, changes = f.with(spec, theirs), append(changes, Change{Field: f.name, From: onlyIn(all, theirs), field: f})
		}
	}
	return spec, changes
}

// keptForOwner returns the leftovers that have to stay because something was borrowed: what was borrowed, what
// contains or is used by something that stays, and what guards it.
func (s *Stack) keptForOwner(leftovers []*leftover) map[*leftover]bool {
	kept := map[*leftover]bool{}
	keptIDs, needed := map[Ref]bool{}, map[Ref]bool{}
	for progress := s.actual.borrows(); progress; {
		progress = false
		for _, l := range leftovers {
			guardsKept := keptIDs[guardedBy(l.Spec)]
			stays := l.Borrowed || needed[Ref(l.ID)] || guardsKept
			if !stays || kept[l] {
				continue
			}
			kept[l], keptIDs[Ref(l.ID)], progress = true, true, true
			spec := l.Spec
			if l.Borrowed {
				spec, _ = s.givenBack(l.Found)
			}
			for _, ref := range refsOf(spec) {
				needed[ref] = true
			}
		}
	}
	return kept
}
