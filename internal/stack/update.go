package stack

import (
	"slices"
)

// Update is a change to one resource.
type Update[S Spec] struct {
	// Found is the resource as it is.
	Found[S]
	// Want is the resource as it shall be. Fields that we do not manage hold
	// their present values, so that it can be sent whole.
	Want S

	changes []Change
}

// Changed reports whether any of the fields, named as in Go, is to change.
func (u Update[S]) Changed(goFields ...string) bool {
	return slices.ContainsFunc(goFields, func(name string) bool {
		f := fieldNamed(u.Want, name)
		return slices.ContainsFunc(u.changes, func(c Change) bool { return c.field == f })
	})
}

// Keys returns what is to change in a field tagged `keys`: the entries to
// write, and the keys to put back to their defaults.
func (u Update[S]) Keys(goField string) (set map[string]string, reset []string) {
	f := fieldNamed(u.Want, goField)
	return keyChanges(u.changes, f, f.keysOf(u.Want))
}

func keyChanges(changes []Change, f *field, want map[string]string) (set map[string]string, reset []string) {
	set = map[string]string{}
	for _, c := range changes {
		if c.field != f {
			continue
		}
		if value, ok := want[c.key]; ok {
			set[c.key] = value
		} else {
			reset = append(reset, c.key)
		}
	}
	return set, reset
}
