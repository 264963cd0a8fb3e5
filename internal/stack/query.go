package stack

import (
	"context"
	"strings"
	"time"
)

// Query says what Observe is to look for.
type Query[S Spec] struct {
	Identity
	// Wanted are this kind's wanted resources, with references resolved where
	// their targets exist. It is empty when the stack is being deleted.
	Wanted []Wanted[S]
	// Records are this kind's records. One without an ID is an intent: a create
	// call may have gone through without our hearing of it.
	Records []Record
	// StackIDs are the recorded ids of all kinds, for reads that span kinds.
	StackIDs []string
	// Search says that the records may be incomplete, so that listings too must
	// be no older than [Since].
	Search bool
	// Deleting says that a deletion will be decided from the answer, which must
	// therefore fill in [Found.Protected].
	Deleting bool

	actual *Actual
}

// Wanted is a wanted resource of one kind.
type Wanted[S Spec] struct {
	Name string
	Spec S
}

// Ours returns the stack's own resources of a kind that was observed earlier.
func Ours[P, S Spec](q Query[S]) []Found[P] {
	var zero P
	return Of[P](q.actual.owned(zero.Kind()))
}

// Manages reports whether a field of the named resource, or of any if name is
// empty, is set or was set by us. If not, it need not be read.
func (q Query[S]) Manages(name, goField string) bool {
	var zero S
	f := fieldNamed(zero, goField)
	if q.Thorough {
		return true
	}
	for _, w := range q.Wanted {
		if (name == "" || w.Name == name) && !isEmpty(f.of(w.Spec)) {
			return true
		}
	}
	for _, r := range q.Records {
		for _, path := range r.paths() {
			if (name == "" || r.Name == name) && (path == f.name || strings.HasPrefix(path, f.name+".")) {
				return true
			}
		}
	}
	return false
}

type sinceKey struct{}

// WithSince returns a context in which nothing read from AWS before t counts.
func WithSince(ctx context.Context, t time.Time) context.Context {
	return context.WithValue(ctx, sinceKey{}, t)
}

// Since returns the time before which reads are too old. It is zero when
// whatever is remembered will do.
func Since(ctx context.Context) time.Time {
	t, _ := ctx.Value(sinceKey{}).(time.Time)
	return t
}
