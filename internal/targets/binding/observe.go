package binding

import (
	"context"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/moorline/moorline/internal/stack"
)

// search says which bindings may be a stack's, and how far the cache can be trusted to know.
type search struct {
	labels map[string]string
	// unheard are the ids of bindings whose create may have gone through without our hearing of it. unnamed says
	// that there is such a one which is no longer wanted, so that its id is unknown.
	unheard []string
	unnamed bool
	// deleting says that a deletion will rest on the answer.
	deleting bool
}

func newSearch[S stack.Spec](q stack.Query[S], labels map[string]string, idOf func(S) string) search {
	s := search{labels: labels, deleting: q.Deleting}
	for _, r := range q.Records {
		if r.ID != "" {
			continue
		}
		if i := slices.IndexFunc(q.Wanted, func(w stack.Wanted[S]) bool { return w.Name == r.Name }); i >= 0 {
			s.unheard = append(s.unheard, idOf(q.Wanted[i].Spec))
		} else {
			s.unnamed = true
		}
	}
	return s
}

// labelled returns the bindings with a stack's labels. The API server would go through all of the cluster's to
// list those, so wherever it can be, it is asked only for single ones.
func (o objects[T]) labelled(ctx context.Context, list client.ObjectList, s search) (all []T, err error) {
	var from client.Reader = o.Kube
	if s.unnamed {
		from = o.Uncached
	}
	if err := from.List(ctx, list, client.MatchingLabels(s.labels)); err != nil {
		return nil, err
	}
	doubtful := sets.New(s.unheard...)
	if err := meta.EachListItem(list, func(item runtime.Object) error {
		obj := item.(T)
		if id := client.ObjectKeyFromObject(obj).String(); o.outdated(obj) || s.deleting && !s.unnamed {
			doubtful.Insert(id)
		} else {
			doubtful.Delete(id)
			all = append(all, obj)
		}
		return nil
	}); err != nil {
		return nil, err
	}
	for _, id := range sets.List(doubtful) {
		obj, err := o.get(ctx, id)
		if client.IgnoreNotFound(err) != nil {
			return nil, err
		}
		if err == nil && labels.SelectorFromSet(s.labels).Matches(labels.Set(obj.GetLabels())) {
			all = append(all, obj)
		}
	}
	return all, nil
}

// wrote notes the version that a write has made, and passes its error on.
func (o objects[T]) wrote(obj T, err error) error {
	if err == nil {
		o.written.Store(client.ObjectKeyFromObject(obj), obj.GetResourceVersion())
	}
	return err
}

// outdated reports whether a cached binding is from before our last write.
func (o objects[T]) outdated(cached T) bool {
	key := client.ObjectKeyFromObject(cached)
	version, ok := o.written.Load(key)
	if !ok {
		return false
	}
	order, err := resourceversion.CompareResourceVersion(cached.GetResourceVersion(), version.(string))
	return err != nil || order < 0 || !o.written.CompareAndDelete(key, version)
}

// unlisted returns a stack's bindings that the listing by labels has missed: those that have lost their labels or
// that the cache has not heard of yet, and those that became a user's when the stack was retained. adoptable holds
// the latter's target groups, by id.
func (o objects[T]) unlisted(ctx context.Context, records []stack.Record, stackName string, adoptable map[string]stack.Ref, listed func(id string) bool) (all []T, err error) {
	ids := slices.Collect(maps.Keys(adoptable))
	for _, r := range records {
		ids = append(ids, r.ID)
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		if id == "" || listed(id) {
			continue
		}
		obj, err := o.get(ctx, id)
		if client.IgnoreNotFound(err) != nil {
			return nil, err
		}
		owner, recorded := o.status(obj).Stack, slices.ContainsFunc(records, func(r stack.Record) bool { return r.ID == id })
		if group, ok := adoptable[id]; err == nil && (recorded && (owner == "" || owner == stackName) || ok && o.group(obj) == string(group)) {
			all = append(all, obj)
		}
	}
	return all, nil
}

func (o objects[T]) get(ctx context.Context, id string) (T, error) {
	namespace, name, _ := strings.Cut(id, "/")
	obj := o.empty()
	key := client.ObjectKey{Namespace: namespace, Name: name}
	err := o.Uncached.Get(ctx, key, obj)
	if apierrors.IsNotFound(err) {
		o.written.Delete(key)
	}
	return obj, err
}
