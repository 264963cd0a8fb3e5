package plan

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"
)

// Driver is a Kind with its spec type erased, so that one plan can hold many.
type Driver struct {
	Name   string
	Traits Traits

	observe func(context.Context, Query[Spec]) ([]Found[Spec], error)
	create  func(context.Context, Spec, Creation) (Found[Spec], error)
	update  func(context.Context, Update[Spec]) error
	remove  func(context.Context, Removal[Spec]) error

	// These are nil unless the kind implements the interface.
	retag     func(context.Context, Found[Spec], map[string]string, []string) error
	sweep     func(context.Context, []Found[Spec], time.Time) ([]Found[Spec], error)
	glance    func(context.Context, []Found[Spec]) ([]Found[Spec], error)
	normalize func(want, have Spec) (Spec, error)
	arrange   func([]Pair[Spec]) error
	move      func(context.Context, []Pair[Spec]) error
	release   func(context.Context, Found[Spec]) error
	keep      func(context.Context, Found[Spec], Identity) error
	replaces  func(Update[Spec]) (string, error)
	inspect   func(context.Context, string) Vitals
	probe     func(context.Context, string) (Health, error)
}

// NewDriver returns the Driver for a kind. A panic in one of the kind's methods becomes that call's error.
func NewDriver[S Spec](k Kind[S]) Driver {
	var zero S
	d := Driver{Name: zero.Kind(), Traits: k.Traits()}
	d.observe = func(ctx context.Context, q Query[Spec]) (_ []Found[Spec], err error) {
		defer catch[S](&err)
		typed := Query[S]{
			Identity: q.Identity, Since: q.Since, Records: q.Records, StackIDs: q.StackIDs, Search: q.Search, Deleting: q.Deleting,
			alsoRead: q.alsoRead, actual: q.actual,
		}
		for _, w := range q.Wanted {
			typed.Wanted = append(typed.Wanted, Wanted[S]{w.Name, w.Spec.(S)})
		}
		found, err := k.Observe(ctx, typed)
		return convertAll[Spec](found), err
	}
	d.create = func(ctx context.Context, want Spec, with Creation) (_ Found[Spec], err error) {
		defer catch[S](&err)
		f, err := k.Create(ctx, want.(S), with)
		if err == nil && f.ID == "" {
			err = errors.New("AWS returned no id")
		}
		return convert[Spec](f), err
	}
	d.update = func(ctx context.Context, u Update[Spec]) (err error) {
		defer catch[S](&err)
		return k.Update(ctx, typedUpdate[S](u))
	}
	d.remove = func(ctx context.Context, r Removal[Spec]) (err error) {
		defer catch[S](&err)
		return k.Delete(ctx, Removal[S]{convert[S](r.Found), r.Superseded, r.Disposal, r.Tell})
	}
	driveOptional(&d, k)
	return d
}

func driveOptional[S Spec](d *Driver, k Kind[S]) {
	tagger, isTagger := k.(Tagger[S])
	if isTagger {
		d.retag = func(ctx context.Context, f Found[Spec], set map[string]string, remove []string) (err error) {
			defer catch[S](&err)
			return tagger.Retag(ctx, convert[S](f), set, remove)
		}
	}
	driveDetectors(d, k)
	normalizer, isNormalizer := k.(Normalizer[S])
	if isNormalizer {
		d.normalize = func(want, have Spec) (_ Spec, err error) {
			defer catch[S](&err)
			return normalizer.Normalize(want.(S), have.(S)), nil
		}
	}
	replacer, isReplacer := k.(PartReplacer[S])
	if isReplacer {
		d.replaces = func(u Update[Spec]) (_ string, err error) {
			defer catch[S](&err)
			return replacer.Replaces(typedUpdate[S](u)), nil
		}
	}
	releaser, isReleaser := k.(Releaser[S])
	if isReleaser {
		d.release = func(ctx context.Context, f Found[Spec]) (err error) {
			defer catch[S](&err)
			return releaser.Release(ctx, convert[S](f))
		}
	}
	keeper, isKeeper := k.(Keeper[S])
	if isKeeper {
		d.keep = func(ctx context.Context, f Found[Spec], stack Identity) (err error) {
			defer catch[S](&err)
			return keeper.Keep(ctx, convert[S](f), stack)
		}
	}
	prober, isProber := k.(Prober)
	if isProber {
		d.probe = func(ctx context.Context, id string) (_ Health, err error) {
			defer catch[S](&err)
			return prober.Probe(ctx, id)
		}
	}
	inspector, isInspector := k.(Inspector)
	if isInspector {
		d.inspect = inspector.Inspect
	}
	ordered, isOrdered := k.(Ordered[S])
	if isOrdered {
		driveOrdered(d, ordered)
	}
}

func driveOrdered[S Spec](d *Driver, k Ordered[S]) {
	d.move = func(ctx context.Context, moves []Pair[Spec]) (err error) {
		defer catch[S](&err)
		return k.Move(ctx, typedPairs[S](moves))
	}
	d.arrange = func(pairs []Pair[Spec]) (err error) {
		defer catch[S](&err)
		typed := typedPairs[S](pairs)
		if err := k.Arrange(typed); err != nil {
			return err
		}
		for i, p := range typed {
			if p.Want != nil {
				*pairs[i].Want = *p.Want
			}
		}
		return nil
	}
}

// catch, when deferred, turns a panic into an error. The trace goes to the log, because the error ends up in
// conditions, which must read the same each time.
func catch[S Spec](err *error) {
	value := recover()
	if value != nil {
		var zero S
		slog.Error("a kind panicked", "kind", zero.Kind(), "panic", value, "trace", string(debug.Stack()))
		*err = fmt.Errorf("the controller's code for %s panicked (%v); its log has the trace", zero.Kind(), value)
	}
}

// Disable returns the drivers with every read and write failing with err.
func Disable(drivers []Driver, err error) (disabled []Driver) {
	for _, d := range drivers {
		d.sweep, d.glance, d.release, d.keep, d.probe = nil, nil, nil, nil, nil
		d.observe = func(context.Context, Query[Spec]) ([]Found[Spec], error) { return nil, err }
		d.create = func(context.Context, Spec, Creation) (Found[Spec], error) { return Found[Spec]{}, err }
		d.update = func(context.Context, Update[Spec]) error { return err }
		d.remove = func(context.Context, Removal[Spec]) error { return err }
		if d.retag != nil {
			d.retag = func(context.Context, Found[Spec], map[string]string, []string) error { return err }
		}
		if d.move != nil {
			d.move = func(context.Context, []Pair[Spec]) error { return err }
		}
		disabled = append(disabled, d)
	}
	return disabled
}

// Keeps reports whether the kind is a [Keeper].
func (d Driver) Keeps() bool { return d.keep != nil }

func (d Driver) normalized(want, have Spec) (Spec, error) {
	if d.normalize == nil {
		return want, nil
	}
	return d.normalize(want, have)
}

// Of returns those of the resources that are of kind S.
func Of[S Spec](all []Found[Spec]) []Found[S] {
	var out []Found[S]
	for _, f := range all {
		_, ok := f.Spec.(S)
		if ok {
			out = append(out, convert[S](f))
		}
	}
	return out
}

func convert[To, From Spec](f Found[From]) Found[To] {
	return Found[To]{
		ID: f.ID, Name: f.Name, Spec: Spec(f.Spec).(To), Tags: f.Tags, Outputs: f.Outputs,
		State: f.State, Detail: f.Detail, Protected: f.Protected, Unattended: f.Unattended,
		SecretOutputs: f.SecretOutputs, Omitted: f.Omitted, Named: f.Named, Foreign: f.Foreign, Borrowed: f.Borrowed,
	}
}

func convertAll[To, From Spec](all []Found[From]) []Found[To] {
	out := make([]Found[To], len(all))
	for i, f := range all {
		out[i] = convert[To](f)
	}
	return out
}

func typedUpdate[S Spec](u Update[Spec]) Update[S] {
	return Update[S]{convert[S](u.Found), u.Want.(S), u.changes, u.accepted, u.outputs}
}

func typedPairs[S Spec](pairs []Pair[Spec]) []Pair[S] {
	out := make([]Pair[S], len(pairs))
	for i, p := range pairs {
		if p.Want != nil {
			out[i].Want = new((*p.Want).(S))
		}
		if p.Have != nil {
			out[i].Have = new(convert[S](*p.Have))
		}
	}
	return out
}
