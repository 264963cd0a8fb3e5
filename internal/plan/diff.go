package plan

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Change is a field, attribute or tag that differs. For a [Set] or a struct,
// From and To hold only the parts that differ.
type Change struct {
	Field string `json:"field"`
	From  string `json:"from,omitempty"`
	To    string `json:"to,omitempty"`
	// Drift says that AWS was changed, not the input.
	Drift bool `json:"drift,omitempty"`
	// Replaces says that the field cannot be changed in place.
	Replaces bool `json:"replaces,omitempty"`
	// Effect is what the change does to a resource that is in use, as in "restarts the database".
	Effect string `json:"effect,omitempty"`

	field *field
	key   string
}

// IsTag reports whether the change is one of a tag.
func (c Change) IsTag() bool { return isTagPath(c.Field) }

// resolved is what is wanted of one resource, with its references resolved.
type resolved struct {
	spec   Spec
	tags   map[string]string
	ignore []string
	// digests are those of the spec as declared, before the kind normalized or
	// arranged it.
	digests map[string]string
}

func newResolved(spec Spec, tags map[string]string, ignore []string, salt string) resolved {
	w := resolved{spec: spec, tags: tags, ignore: ignore, digests: map[string]string{}}
	keys := func(f *field, m map[string]string) {
		for key, value := range m {
			w.digests[f.name+"."+key] = Digest(value)
		}
	}
	keys(tagsField, tags)
	for _, f := range specFields(spec) {
		switch value := f.of(spec); {
		case isEmpty(value), f.create && !f.fixed:
		case f.keys:
			keys(f, f.keysOf(spec))
		case f.secret:
			w.digests[f.name] = Digest(salt + strings.Join(f.secretsOf(spec), symbol) + shown(f.readable(spec)))
		default:
			w.digests[f.name] = Digest(render(value))
		}
	}
	for _, path := range unusualParts(spec) {
		w.digests[path] = Digest(path)
	}
	return w
}

// ignores reports whether a field, key or tag is left to somebody else. Moorline's own tags never are.
func (w resolved) ignores(path string) bool {
	if path == tagPath(ClusterUIDTag) || path == tagPath(OriginTag) || path == tagPath(FootprintTag) {
		return false
	}
	fieldName, _, _ := strings.Cut(path, ".")
	return slices.Contains(w.ignore, path) || slices.Contains(w.ignore, fieldName)
}

// isUnedited reports whether what is wanted of a field, key or tag is what was last applied in full. A difference is then drift.
func (w resolved) isUnedited(path string, past Record) bool {
	return past.Applied != nil && past.Applied[path] == w.digests[path] && !slices.Contains(past.Intended, path)
}

// diff returns what differs between what is wanted and what was found.
func diff(w resolved, have Found[Spec], past Record) []Change {
	ours := past.paths()
	var changes []Change
	add := func(c Change) {
		if w.ignores(c.Field) {
			return
		}
		// A footprint runs ahead of the record, and one that is left wrong would give us other people's settings.
		c.Drift = w.isUnedited(c.Field, past) && !isFootprint(c)
		c.Effect = c.field.effect
		changes = append(changes, c)
	}
	for _, f := range specFields(w.spec) {
		want, is := f.readable(w.spec), f.readable(have.Spec)
		switch {
		case w.ignores(f.name), !f.managed(w.spec, ours):
		case f.keys:
			diffKeys(f, f.keysOf(w.spec), f.keysOf(have.Spec), ours, add)
		case shown(want) != shown(is):
			add(Change{Field: f.name, From: apart(is, want), To: apart(want, is), Replaces: f.replace || f.parent, field: f})
		case len(f.secretsOf(w.spec)) > 0 && !past.knownToHold(f, w.digests[f.name]):
			add(Change{Field: f.name, From: hidden, To: hidden, field: f})
		}
	}
	diffKeys(tagsField, w.tags, have.Tags, ours, add)
	return changes
}

// managed reports whether a field is compared at all. ours are the paths that we have set before.
func (f *field) managed(want Spec, ours []string) bool {
	switch {
	case f.create:
		return false
	case !isEmpty(f.of(want)):
		return true
	case f.reset:
		return slices.Contains(ours, f.name)
	}
	return !f.optional
}

func diffKeys(f *field, want, have map[string]string, ours []string, add func(Change)) {
	keys := slices.Collect(maps.Keys(want))
	for _, path := range ours {
		key, ok := strings.CutPrefix(path, f.name+".")
		if ok {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	quoted := func(m map[string]string, key string) string {
		value, ok := m[key]
		if ok {
			return strconv.Quote(value)
		}
		return ""
	}
	for _, key := range slices.Compact(keys) {
		from, to := quoted(have, key), quoted(want, key)
		// An attribute always has a value, so one that was not read still needs its reset.
		resetsAttribute := to == "" && f != tagsField
		if from != to || resetsAttribute {
			add(Change{Field: f.name + "." + key, From: from, To: to, field: f, key: key})
		}
	}
}

// apart renders a without what it has in common with b.
func apart(a, b reflect.Value) string {
	switch {
	case a.Kind() == reflect.Pointer && !a.IsNil() && !b.IsNil():
		return cmp.Or(apart(a.Elem(), b.Elem()), render(a))
	case a.Type() == reflect.TypeFor[Value]():
		return a.Interface().(Value).without(b.Interface().(Value))
	case a.Type().Implements(unorderedType):
		return onlyIn(a, b)
	case a.Kind() != reflect.Struct || len(fieldsOf(a.Type())) == 0 || a.Type().Implements(reflect.TypeFor[Canonical]()):
		return shown(a)
	}
	var parts []string
	for _, f := range fieldsOf(a.Type()) {
		mine, theirs := a.Field(f.index), b.Field(f.index)
		text := apart(mine, theirs)
		if text != "" && shown(mine) != shown(theirs) {
			parts = append(parts, f.name+": "+text)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func onlyIn(a, b reflect.Value) string {
	others := elements(b)
	only := slices.DeleteFunc(elements(a), func(e string) bool { return slices.Contains(others, e) })
	if len(only) == 0 {
		return ""
	}
	return "[" + strings.Join(only, ", ") + "]"
}

// describe lists a new resource's fields as changes from nothing.
func describe(w resolved) []Change {
	var changes []Change
	add := func(c Change) { changes = append(changes, c) }
	for _, f := range specFields(w.spec) {
		value := f.of(w.spec)
		if f.keys {
			diffKeys(f, f.keysOf(w.spec), nil, nil, add)
		} else if !isEmpty(value) && !f.fixed {
			add(Change{Field: f.name, To: render(value), field: f})
		}
	}
	diffKeys(tagsField, w.tags, nil, nil, add)
	return changes
}

// patched returns have with the changes made.
func patched(have Found[Spec], w resolved, changes []Change) Found[Spec] {
	setKey := func(in, want map[string]string, key string) map[string]string {
		out := make(map[string]string, len(in)+1)
		maps.Copy(out, in)
		value, ok := want[key]
		if ok {
			out[key] = value
		} else {
			delete(out, key)
		}
		return out
	}
	for _, c := range changes {
		switch f := c.field; {
		case f == tagsField:
			have.Tags = setKey(have.Tags, w.tags, c.key)
		case f.keys:
			have.Spec = f.with(have.Spec, reflect.ValueOf(setKey(f.keysOf(have.Spec), f.keysOf(w.spec), c.key)))
		default:
			have.Spec = f.with(have.Spec, f.of(w.spec))
		}
	}
	return have
}
