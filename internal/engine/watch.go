package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/source"
)

// needsIndex finds the Stacks that need a shared one, by its key.
var needsIndex = source.Index{Object: &moorlinev1.Stack{}, Field: "status.needs", Values: func(obj client.Object) []string {
	var keys []string
	for _, need := range obj.(*moorlinev1.Stack).Status.Needs {
		keys = append(keys, keyOf(need).String())
	}
	return keys
}}

func keyOf(spec moorlinev1.StackSpec) source.Key { return source.Key{Source: spec.Source, ID: spec.ID} }

// Indexes returns the engine's and the sources' indexes, each once.
func Indexes(sources []source.Source) []source.Index {
	all := []source.Index{needsIndex}
	for _, src := range sources {
		for _, index := range src.Info().Indexes {
			if !slices.ContainsFunc(all, func(o source.Index) bool {
				return o.Field == index.Field && reflect.TypeOf(o.Object) == reflect.TypeOf(index.Object)
			}) {
				all = append(all, index)
			}
		}
	}
	return all
}

// Watch registers the sources and what they watch. It is called once, before
// the cache starts, so that a standby's cache is as warm as the leader's.
func (e *Engine) Watch(ctx context.Context, informers cache.Cache, sources []source.Source) error {
	for _, index := range Indexes(sources) {
		served, err := Served(e.Kube, index.Object)
		if served {
			err = informers.IndexField(ctx, index.Object, index.Field, index.Values)
		}
		if err != nil {
			return fmt.Errorf("indexing %T by %s: %w", index.Object, index.Field, err)
		}
	}
	// Each handler has buffers and goroutines of its own, so the watches of one type share one.
	byInformer := map[cache.Informer][]namedWatch{}
	for _, src := range sources {
		info := src.Info()
		e.sources[info.Name] = src
		for _, w := range info.Watches {
			var informer cache.Informer
			served, err := Served(e.Kube, w.Object)
			if served {
				informer, err = informers.GetInformer(ctx, w.Object)
			}
			if err != nil {
				return fmt.Errorf("watching %T for %s: %w", w.Object, info.Name, err)
			}
			if served {
				byInformer[informer] = append(byInformer[informer], namedWatch{w, info.Name})
			}
		}
	}
	for informer, watches := range byInformer {
		if err := e.watchType(ctx, informer, watches); err != nil {
			return fmt.Errorf("watching %T: %w", watches[0].Object, err)
		}
	}
	e.watched = append(e.watched, e.storedKeys)
	stacks, err := informers.GetInformer(ctx, &moorlinev1.Stack{})
	if err != nil {
		return fmt.Errorf("watching Stacks (install the CRDs with `moorline crds | kubectl apply --server-side -f -`): %w", err)
	}
	leases, err := informers.GetInformer(ctx, &coordinationv1.Lease{})
	if err != nil {
		return fmt.Errorf("watching Leases: %w", err)
	}
	return errors.Join(
		onChange(stacks, func(before, after *moorlinev1.Stack) { e.stackChanged(ctx, before, after) }),
		onChange(leases, func(_, after *coordinationv1.Lease) {
			if after != nil {
				e.Leases.Observe(after)
			}
		}))
}

// namedWatch is a watch with the name of its source.
type namedWatch struct {
	source.Watch
	source string
}

func (e *Engine) watchType(ctx context.Context, informer cache.Informer, watches []namedWatch) error {
	for _, w := range watches {
		e.watched = append(e.watched, func(ctx context.Context) []source.Key {
			keys, err := watchedKeys(ctx, e.Kube, w.source, w.Watch)
			if err != nil && ctx.Err() == nil {
				slog.Error("Cannot list objects", "source", w.source, "error", err)
			}
			return keys
		})
	}
	return onChange(informer, func(before, after client.Object) {
		if e.reign.Load() == nil {
			return
		}
		for _, w := range watches {
			e.objectChanged(ctx, w, before, after)
		}
	})
}

func (e *Engine) objectChanged(ctx context.Context, w namedWatch, before, after client.Object) {
	if before != nil && after != nil && w.Relevant != nil && !w.Relevant(before, after) {
		return
	}
	for _, obj := range []client.Object{before, after} {
		if obj == nil {
			continue
		}
		for _, id := range w.Stacks(ctx, obj) {
			e.enqueue(source.Key{Source: w.source, ID: id}, func(q *request) {
				if w.Refreshes != "" {
					q.doubt(w.Refreshes, time.Now())
				}
			})
		}
	}
}

// onChange calls changed with an object's states, of which one may be nil.
func onChange[T client.Object](informer cache.Informer, changed func(before, after T)) error {
	var none T
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { changed(none, obj.(T)) },
		UpdateFunc: func(before, after any) { changed(before.(T), after.(T)) },
		DeleteFunc: func(obj any) {
			if missed, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
				obj = missed.Obj
			}
			changed(obj.(T), none)
		},
	})
	return err
}

// watchedKeys returns the stacks that any object of a watch's type bears on.
func watchedKeys(ctx context.Context, kube client.Client, name string, w source.Watch) ([]source.Key, error) {
	list, err := NewList(kube.Scheme(), w.Object)
	if err != nil {
		return nil, err
	}
	if err := kube.List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	var keys []source.Key
	err = meta.EachListItem(list, func(obj runtime.Object) error {
		for _, id := range w.Stacks(ctx, obj.(client.Object)) {
			keys = append(keys, source.Key{Source: name, ID: id})
		}
		return nil
	})
	return keys, err
}

// NewList returns an empty list for objects like obj.
func NewList(scheme *runtime.Scheme, obj client.Object) (client.ObjectList, error) {
	gvk, err := apiutil.GVKForObject(obj, scheme)
	if err != nil {
		return nil, err
	}
	gvk.Kind += "List"
	if _, ok := obj.(*metav1.PartialObjectMetadata); ok {
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(gvk)
		return list, nil
	}
	list, err := scheme.New(gvk)
	if err != nil {
		return nil, err
	}
	return list.(client.ObjectList), nil
}

func (e *Engine) storedKeys(ctx context.Context) []source.Key {
	var keys []source.Key
	for _, stored := range e.storedStacks(ctx) {
		keys = append(keys, keyOf(stored.Spec))
		for _, need := range stored.Status.Needs {
			keys = append(keys, keyOf(need))
		}
	}
	return slices.DeleteFunc(keys, func(key source.Key) bool { return e.sources[key.Source] == nil })
}

// storedStacks returns the cache's own Stacks, which must not be modified.
func (e *Engine) storedStacks(ctx context.Context, opts ...client.ListOption) []moorlinev1.Stack {
	var list moorlinev1.StackList
	if err := e.Kube.List(ctx, &list, append(opts, client.UnsafeDisableDeepCopy)...); err != nil && ctx.Err() == nil {
		slog.Error("Cannot list Stacks", "error", err)
	}
	return list.Items
}
