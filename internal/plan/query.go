package plan

import (
	"slices"
	"time"
)

// Query says what Observe is to look for.
type Query[S Spec] struct {
	Identity
	// Since is the time before which a remembered read is too old to answer with.
	Since time.Time
	// Wanted are this kind's wanted resources, with references resolved where
	// their targets exist. It is empty when the stack is being deleted.
	Wanted []Wanted[S]
	// Records are this kind's records. One without an ID is an intent: a create
	// call may have gone through without our hearing of it.
	Records []Record
	// StackIDs are the recorded ids of all kinds, for reads that span kinds.
	StackIDs []string
	// Search says that the records may be incomplete, so that listings too must
	// be no older than Since.
	Search bool
	// Deleting says that a deletion will be decided from the answer, which must
	// therefore fill in [Found.Protected].
	Deleting bool
	// Fields is an empty spec, whose fields name themselves to [Query.Manages].
	Fields S

	// alsoRead names the fields that count as managed although they are neither wanted nor on record.
	alsoRead []string
	actual   *actualState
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

// Borrows reports whether the stack uses a resource that was made elsewhere, so that only tags tell whose its contents are.
func (q *Query[S]) Borrows() bool { return q.actual.borrows() }

// Manages reports whether a field of the named resource, or of any if name is
// empty, is set or was set by us. If not, it need not be read. The field is one
// of q.Fields, as in q.Manages("", &q.Fields.Policy).
func (q *Query[S]) Manages(name string, pointer Field) bool {
	f := fieldAt(&q.Fields, pointer)
	return f == nil || q.manages(name, f.name)
}

func (q *Query[S]) manages(name, fieldName string) bool {
	if q.Thorough || slices.Contains(q.alsoRead, fieldName) {
		return true
	}
	concerns := func(resource string) bool { return name == "" || resource == name }
	for _, w := range q.Wanted {
		if concerns(w.Name) && !isEmpty(fieldNamed(w.Spec, fieldName).of(w.Spec)) {
			return true
		}
	}
	return slices.ContainsFunc(q.Records, func(r Record) bool { return concerns(r.Name) && r.hasPartOf(fieldName) })
}
