package plan

// This file keeps an update or a deletion of a kind with [Traits.ReadBack] from being done before a read has shown it.

import (
	"slices"
	"strings"
	"time"
)

// valueOf returns what a resource has in the field, attribute or tag that a change is about.
func valueOf(f Found[Spec], c Change) string {
	switch {
	case c.field == tagsField:
		return f.Tags[c.key]
	case c.field.keys:
		return c.field.keysOf(f.Spec)[c.key]
	}
	return shown(c.field.readable(f.Spec))
}

// unshownWrites returns the recent writes of a resource for which the last read still has the value from before.
// Such a read proves nothing: by it, an edit that undoes the write would seem to need none.
func (s *Stack) unshownWrites(n *node) (unshown []pendingWrite) {
	if !n.driver.Traits.ReadBack {
		return nil
	}
	for write, history := range s.pending {
		c := history.change
		if !write.concerns(n) || n.want.ignores(c.Field) {
			continue
		}
		stillManaged := c.field == tagsField || c.field.managed(n.want.spec, []string{c.field.name})
		recent := s.Now().Sub(history.first) < s.timeToConverge(n.driver, c.field)
		if stillManaged && recent && valueOf(n.have.Found, c) == history.before {
			unshown = append(unshown, write)
		}
	}
	return unshown
}

// unconfirmedTags returns the earlier changes of a resource's tags that no read has shown yet, one for each tag that
// the present changes leave out.
func (s *Stack) unconfirmedTags(n *node, present []Change) (earlier []Change) {
	for write, history := range s.pending {
		c := history.change
		isSameTag := func(other Change) bool { return other.Field == c.Field }
		isListed := slices.ContainsFunc(present, isSameTag) || slices.ContainsFunc(earlier, isSameTag)
		if write.concerns(n) && c.field == tagsField && !n.want.ignores(c.Field) && !isListed {
			earlier = append(earlier, c)
		}
	}
	return earlier
}

// awaitReadBack returns a wait if a resource has been written and not read since.
func (s *Stack) awaitReadBack(n *node) error {
	if !n.driver.Traits.ReadBack {
		return nil
	}
	var fields []string
	for write, history := range s.pending {
		if write.concerns(n) && s.actual.kinds[write.kind].at.Before(history.last) {
			fields = append(fields, write.field)
		}
	}
	return s.awaitFields(fields)
}

func (s *Stack) awaitFields(fields []string) error {
	if len(fields) == 0 {
		return nil
	}
	slices.Sort(fields)
	return Wait(s.scaled(time.Second), "AWS to show the update of %s", strings.Join(slices.Compact(fields), ", "))
}

// watchDeletion has a resource that was just deleted read until it is gone. While reads still show it with our tags,
// the next object of its name would take it for its own, and be ready with nothing.
func (s *Stack) watchDeletion(p *Plan, l *leftover) {
	if !l.driver.Traits.ReadBack || l.driver.Traits.Proof != ByTags {
		return
	}
	if s.deleted == nil {
		s.deleted = map[string]time.Time{}
	}
	s.deleted[l.ID] = s.Now()
	step := l.newStep(Await)
	s.finish(step, s.awaitGone())
	p.Steps = append(p.Steps, step)
}

func (s *Stack) awaitGone() error { return Wait(s.scaled(time.Second), "AWS to show that it is gone") }

// justDeleted reports whether a read that shows a resource may only be behind its deletion.
func (s *Stack) justDeleted(d Driver, id string) bool {
	at, deleted := s.deleted[id]
	return deleted && s.Now().Sub(at) < s.usualLag(d)
}
