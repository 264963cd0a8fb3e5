package plan

// This file leaves on each resource a list of what we have set there and would take away again. The records know that
// too, but they can be lost, and an edit that removes something would then leave it in AWS as if it were a neighbour's.

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// FootprintTag holds a mark for each field, attribute and tag that we would reset, and for each addition to a borrowed resource.
const FootprintTag = ownDomain + "footprint"

const (
	// markLength gives a mark 30 bits, so that a neighbour's key has about one chance in a billion of matching it.
	markLength = 5
	// mostMarks is how many fit into the 256 characters of a tag's value.
	mostMarks = 256 / markLength
	// mostTags is AWS's limit for one resource.
	mostTags = 50
	// spareTags are kept free of the footprint for tags that matter more, such as [FormerSideTag].
	spareTags = 2
)

// footprint is a list of marks. Each is a digest of a path, since the paths themselves would not fit into a tag.
type footprint []string

func footprintIn(tags map[string]string) (marks footprint) {
	for mark := range slices.Chunk([]byte(tags[FootprintTag]), markLength) {
		marks = append(marks, string(mark))
	}
	return marks
}

// String returns the tag's value. The marks that do not fit are left out.
func (f footprint) String() string { return strings.Join(f[:min(len(f), mostMarks)], "") }

// without returns the marks that others lack.
func (f footprint) without(others footprint) footprint {
	return slices.DeleteFunc(slices.Clone(f), func(mark string) bool { return slices.Contains(others, mark) })
}

// mark depends on the cluster and the stack, so that whoever adopts a resource takes away nothing of its former owner's.
func (id Identity) mark(path string) string {
	sum := sha256.Sum256([]byte(id.ClusterUID + symbol + id.Stack + symbol + path))
	return base64.RawURLEncoding.EncodeToString(sum[:])[:markLength]
}

func (id Identity) marks(paths []string) (marks footprint) {
	for _, path := range paths {
		marks = append(marks, id.mark(path))
	}
	return marks
}

// additionPath tells an entry of [Record.Added] from a tag that we only gave another value.
func additionPath(path string) string { return "added " + path }

// removablePaths returns the fields, attributes and tags of a resource that an edit can take away.
func (id Identity) removablePaths(spec Spec, tags map[string]string) (paths []string) {
	for _, f := range specFields(spec) {
		if f.resettable() && !isEmpty(f.of(spec)) {
			paths = append(paths, f.name)
		}
		if !f.keys {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(f.keysOf(spec))) {
			paths = append(paths, f.name+"."+key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		if !id.isBookkeeping(key) {
			paths = append(paths, tagPath(key))
		}
	}
	return paths
}

// wantedFootprint returns the tag's value. It is empty if there is nothing to mark or no room, and for a resource that
// gets no tags at all.
func (s *Stack) wantedFootprint(n *node, want resolved) string {
	if len(want.tags) == 0 {
		return ""
	}
	var present map[string]string
	paths := s.Desired.removablePaths(want.spec, want.tags)
	if n.have != nil {
		present = n.have.Tags
		for _, path := range s.lastingAdditions(n, want) {
			paths = append(paths, additionPath(path))
		}
	}
	if isCrowded(want.tags, present) {
		return ""
	}
	return s.Desired.marks(paths).String()
}

// isCrowded reports whether the wanted and the present tags together leave no room for a footprint.
func isCrowded(wanted, present map[string]string) bool {
	return countKeys(wanted, present, map[string]string{FootprintTag: ""})+spareTags > mostTags
}

func countKeys(all ...map[string]string) int {
	union := map[string]string{}
	for _, tags := range all {
		maps.Copy(union, tags)
	}
	return len(union)
}

// lastingAdditions returns what a borrowed resource will have from us once it is as wanted.
func (s *Stack) lastingAdditions(n *node, want resolved) []string {
	if !n.have.Borrowed {
		return nil
	}
	added, present := s.additionsTo(n.have.Found), s.Desired.addablePaths(n.have.Spec, n.have.Tags)
	return slices.DeleteFunc(s.Desired.addablePaths(want.spec, n.Tags), func(path string) bool {
		willBeAdded := !slices.Contains(present, path) && s.wouldAdd(n, want, path)
		return !slices.Contains(added, path) && !willBeAdded
	})
}

// wouldAdd reports whether an update would put back an element or a tag that a resource lacks.
func (s *Stack) wouldAdd(n *node, want resolved, path string) bool {
	if !isTagPath(path) {
		path, _, _ = strings.Cut(path, "[")
	}
	isLeftAsDrift := s.Desired.policyOf(n.Member).LeaveDrift && want.isUnedited(path, n.past)
	return !want.ignores(path) && !isLeftAsDrift
}

// addablePaths returns the elements and tags of a resource, as [Record.Added] would name them.
func (id Identity) addablePaths(spec Spec, tags map[string]string) []string {
	paths := slices.DeleteFunc(id.removablePaths(spec, tags), func(path string) bool { return !isTagPath(path) })
	for _, f := range specFields(spec) {
		if !f.additive {
			continue
		}
		for _, element := range f.of(spec).Seq2() {
			paths = append(paths, elementPath(f, element))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// recall makes what a footprint lists ours to reset, where the record is lost or is older than the footprint. That takes
// an object which had the resource before: one that is new to it has made no edit, and so has consented to no removal.
func (s *Stack) recall(n *node) {
	var listed []string
	_, isTagged := n.have.Tags[FootprintTag]
	if isTagged {
		listed = append(listed, tagPath(FootprintTag))
	}
	marks := append(footprintIn(n.have.Tags), s.Desired.marks(n.Footprint)...)
	hadItBefore := s.Desired.Inherited || n.past.Applied != nil
	var unwanted footprint
	if hadItBefore && len(marks) > 0 {
		unwanted = marks.without(s.Desired.marks(s.Desired.removablePaths(n.Spec, n.Tags)))
	}
	if len(unwanted) > 0 && !s.hasReplacedFootprint(n) {
		isKept := func(path string) bool { return !slices.Contains(unwanted, s.Desired.mark(path)) }
		n.dropped = slices.DeleteFunc(FieldNames(n.Spec), func(name string) bool { return isKept(name) || n.past.hasPartOf(name) })
		listed = append(listed, slices.DeleteFunc(s.Desired.removablePaths(n.have.Spec, n.have.Tags), isKept)...)
	}
	n.past.Intended = slices.Concat(n.past.Intended, slices.DeleteFunc(listed, n.past.has))
}

// hasReplacedFootprint reports whether a read that lags shows a footprint which we have since written over.
func (s *Stack) hasReplacedFootprint(n *node) bool {
	for write, history := range s.pending {
		if write.concerns(n) && isFootprint(history.change) && history.before == n.have.Tags[FootprintTag] {
			return true
		}
	}
	return false
}

// FieldsToReset returns those fields of a kind that we have set, or may have, and would take back.
func (r Record) FieldsToReset(kind Spec) (names []string) {
	for _, f := range specFields(kind) {
		if f.reset && r.has(f.name) {
			names = append(names, f.name)
		}
	}
	return names
}

// additionsTo returns [Record.Added] for a borrowed resource, with whatever else its footprint lists.
func (s *Stack) additionsTo(f Found[Spec]) (added []string) {
	record := s.record(f.Spec.Kind(), f.ID)
	if record != nil {
		added = record.Added
	}
	marks := footprintIn(f.Tags)
	recalled := slices.DeleteFunc(s.Desired.addablePaths(f.Spec, f.Tags), func(path string) bool {
		return !slices.Contains(marks, s.Desired.mark(additionPath(path)))
	})
	return slices.Concat(added, recalled)
}

func isFootprint(c Change) bool { return c.field == tagsField && c.key == FootprintTag }

// takesAway reports whether a change resets something, or takes off what we have added to a borrowed resource.
func (n *node) takesAway(c Change) bool {
	if c.field.additive {
		return n.have.Borrowed && c.From != ""
	}
	return c.field.resettable() && c.To == "" && !isFootprint(c)
}

// updateWithinFootprint makes an update so that, wherever it stops, all that we have set is marked. New marks go in
// with the other tags, which come first, and old ones go once all else has gone through.
func (s *Stack) updateWithinFootprint(ctx context.Context, n *node, changes []Change) error {
	at := slices.IndexFunc(changes, isFootprint)
	// A resource that runs out of room for tags has to lose its footprint first.
	if at < 0 || !slices.ContainsFunc(changes, n.takesAway) || isCrowded(n.want.tags, n.have.Tags) {
		return s.update(ctx, n, changes)
	}
	wanted, old := n.want.tags, footprintIn(n.have.Tags)
	both := append(old, footprintIn(wanted).without(old)...).String()
	if both == wanted[FootprintTag] {
		return s.update(ctx, n, changes)
	}
	first, last := slices.Clone(changes), changes[at]
	first[at].To, last.From = strconv.Quote(both), strconv.Quote(both)
	if both == n.have.Tags[FootprintTag] {
		first = slices.Delete(first, at, at+1)
	}
	n.want.tags = maps.Clone(wanted)
	n.want.tags[FootprintTag] = both
	err := s.update(ctx, n, first)
	n.want.tags = wanted
	if err != nil {
		return err
	}
	return s.retag(ctx, n, []Change{last})
}
