package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// field is an exported field of a spec, with the options of its `plan` tag.
type field struct {
	index int
	// name is what plans print and records store.
	name string

	create, replace, optional, reset, keys, parent, guard, place, additive, slow, fixed, derived, unread, loose bool
	// secret says that the field holds a [Secret] at some depth.
	secret bool
	effect string
}

// tagsField stands for a resource's tags, which are managed like a `keys` field.
var tagsField = &field{name: "tags", keys: true}

func tagPath(key string) string { return tagsField.name + "." + key }

// resettable reports whether we take back what we have set in the field, once that is no longer wanted.
func (f *field) resettable() bool { return f.keys || f.reset }

func isTagPath(path string) bool {
	return path == tagsField.name || strings.HasPrefix(path, tagPath(""))
}

var fieldCache sync.Map

func fieldsOf(t reflect.Type) []*field {
	known, isKnown := fieldCache.Load(t)
	if isKnown {
		return known.([]*field)
	}
	var fields []*field
	for i := range t.NumField() {
		sf := t.Field(i)
		if sf.IsExported() {
			fields = append(fields, newField(i, sf))
		}
	}
	cached, _ := fieldCache.LoadOrStore(t, fields)
	return cached.([]*field)
}

func newField(index int, sf reflect.StructField) *field {
	f := &field{index: index, name: lowerCamel(sf.Name), secret: holdsSecret(sf.Type, map[reflect.Type]bool{})}
	name, _, _ := strings.Cut(sf.Tag.Get("json"), ",")
	if name != "" && name != "-" {
		f.name = name
	}
	f.setOptions(strings.FieldsFunc(sf.Tag.Get("plan"), func(r rune) bool { return r == ',' }))
	return f
}

func (f *field) setOptions(given []string) {
	options := map[string]*bool{
		"create": &f.create, "replace": &f.replace, "optional": &f.optional, "reset": &f.reset,
		"keys": &f.keys, "parent": &f.parent, "guard": &f.guard, "place": &f.place, "additive": &f.additive, "slow": &f.slow,
		"fixed": &f.fixed, "derived": &f.derived, "unread": &f.unread, "loose": &f.loose,
	}
	for _, option := range given {
		flag, ok := options[option]
		if !ok {
			panic(fmt.Sprintf("plan: field %s has the unknown option %q", f.name, option))
		}
		*flag = true
	}
	f.create = f.create || f.fixed
}

// FieldNames returns the names of a spec's compared fields, as
// [Resource.Ignore] takes them.
func FieldNames(spec Spec) (names []string) {
	for _, f := range specFields(spec) {
		if !f.create {
			names = append(names, f.name)
		}
	}
	return names
}

// lowerCamel turns "IPAddressType" into "ipAddressType".
func lowerCamel(name string) string {
	upper := strings.IndexFunc(name, unicode.IsLower)
	switch {
	case upper < 0 || name[upper:] == "s":
		return strings.ToLower(name)
	case upper > 1:
		upper--
	}
	return strings.ToLower(name[:upper]) + name[upper:]
}

func specFields(spec Spec) []*field {
	dynamic, ok := spec.(Dynamic)
	if ok {
		return dynamic.Layout().fields
	}
	return fieldsOf(reflect.TypeOf(spec))
}

func fieldNamed(spec Spec, name string) *field {
	return fieldWhere(spec, func(f *field) bool { return f.name == name })
}

// Field is a pointer to a top-level field of a spec. It names the field in a way that the compiler checks.
type Field any

// fieldAt returns the field of spec that a pointer leads to, or nil if it leads elsewhere.
func fieldAt[S Spec](spec *S, pointer Field) *field {
	value := reflect.ValueOf(spec).Elem()
	return fieldWhere(*spec, func(f *field) bool { return value.Field(f.index).Addr().Interface() == pointer })
}

func fieldWhere(spec Spec, test func(*field) bool) *field {
	fields := specFields(spec)
	i := slices.IndexFunc(fields, test)
	if i >= 0 {
		return fields[i]
	}
	return nil
}

func (f *field) of(spec Spec) reflect.Value {
	dynamic, ok := spec.(Dynamic)
	if ok {
		return reflect.ValueOf(&dynamic.Values()[f.index]).Elem()
	}
	return reflect.ValueOf(spec).Field(f.index)
}

func (f *field) keysOf(spec Spec) map[string]string {
	return f.of(spec).Convert(reflect.TypeFor[map[string]string]()).Interface().(map[string]string)
}

// with returns a copy of spec in which the field has the given value.
func (f *field) with(spec Spec, value reflect.Value) Spec {
	dynamic, ok := spec.(Dynamic)
	if ok {
		values := slices.Clone(dynamic.Values())
		values[f.index] = value.Interface().(Value)
		return dynamic.WithValues(values)
	}
	out := reflect.New(reflect.TypeOf(spec)).Elem()
	out.Set(reflect.ValueOf(spec))
	out.Field(f.index).Set(value)
	return out.Interface().(Spec)
}

func parentOf(spec Spec) Ref  { return refWhere(spec, func(f *field) bool { return f.parent }) }
func guardedBy(spec Spec) Ref { return refWhere(spec, func(f *field) bool { return f.guard }) }

func refWhere(spec Spec, test func(*field) bool) Ref {
	f := fieldWhere(spec, test)
	if f != nil {
		return Ref(f.of(spec).String())
	}
	return ""
}
