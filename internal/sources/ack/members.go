package ack

import (
	"cmp"
	"context"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
	"github.com/moorline/moorline/internal/aws/described"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/source"
)

// resources is the source of one kind's objects.
type resources[O client.Object, P any, S plan.Spec] struct {
	kind[O, P, S]
	Config
	seen surveyNotes
}

// input is a spec whose references are resolved, so that it outlives their targets.
type input[P any] struct {
	Spec   P      `json:"spec"`
	Ignore string `json:"ignore,omitempty"`
	// Postponed are the references whose fields have been left out until the resource exists.
	Postponed []string `json:"postponed,omitempty"`
}

func (r *resources[O, P, S]) Kinds(at plan.Location) []plan.Driver {
	if r.configured != nil {
		return []plan.Driver{r.configured(r.Config, at)}
	}
	return []plan.Driver{r.driver(r.Pool, at)}
}

// parseID returns what a stack's ID tells of its resource, and the last part of the ID.
func (r *resources[O, P, S]) parseID(id string) (group source.Group[input[P]], name string) {
	account, rest, _ := strings.Cut(id, "/")
	region, name, _ := strings.Cut(rest, "/")
	lookup, object := r.splitStackName(name)
	group = source.Group[input[P]]{Identity: plan.Identity{Lookup: lookup}, Location: plan.Location{Account: account, Region: strings.TrimPrefix(region, anyRegion)}}
	if r.markedByObject {
		group.Identity.Locator = described.Locator{Object: object}
	}
	return group, name
}

func (r *resources[O, P, S]) Members(ctx context.Context, id string) (source.Group[input[P]], error) {
	group, name := r.parseID(id)
	objects, err := r.objects(ctx, client.MatchingFields{nameIndex: name})
	for _, obj := range objects {
		at, err := r.place(ctx, obj)
		if err != nil {
			return group, err
		}
		if r.stackID(obj, at.Location) == id {
			group.Members = append(group.Members, r.member(ctx, obj, at))
		}
	}
	if len(group.Members) > 0 {
		// An object may make or adopt the resource, so what a survey saw no longer holds.
		r.seen.forget(id)
	} else {
		orphan := r.seen.get(id)
		if orphan.ours {
			group.Identity.Lookup, group.Location = orphan.name, orphan.location
		}
	}
	return group, err
}

func (r *resources[O, P, S]) member(ctx context.Context, obj O, at placement) source.Member[input[P]] {
	adoption, pinned, lookup := r.adoption(obj), r.pinned(obj), r.lookup(obj)
	spec, _ := r.parts(obj.DeepCopyObject().(O))
	placement := &source.Placement{
		// Adoption happens once, or two clusters would take a resource from each other for ever.
		Identity: plan.Identity{Lookup: lookup, Adopt: adoption.policy != "" && !pinned.exists, Thorough: adoption.pending()},
		Location: at.Location, FinalizerAmbiguous: !pinned.exists, Err: cmp.Or(at.barred, checkPlace(lookup, at.Location), r.checkTenantsController(obj.GetNamespace())),
	}
	misspelt := r.checkKeys(obj, at.namespace)
	misnamed := r.settleName(obj, spec)
	postponed, unresolved := r.resolve(ctx, obj, spec)
	err := cmp.Or(placement.Err, misspelt, adoption.err, misnamed, unresolved, r.checkRegion(obj, at.Region))
	// The resource is the other object's to change and to delete, even if this one has come to name it too.
	standing := r.standingOf(ctx, obj)
	placement.Err, err = cmp.Or(placement.Err, standing.outranked), cmp.Or(standing.outranked, err)
	placement.Identity.Adopt = placement.Identity.Adopt || standing.inherits
	policy := r.deletionPolicy(obj, at.namespace)
	// Whatever a misspelt key was meant to say, it may have been to keep the resource.
	saysRetain := policy != "" && policy != deletePolicy
	retained := saysRetain || misspelt != nil
	if r.identify != nil {
		r.identify(obj, spec, &placement.Identity)
	}
	if r.withhold != nil {
		r.withhold(obj, spec)
	}
	m := source.Member[input[P]]{
		Membership: source.Membership{
			Object: obj, Finalizer: r.finalizer(), Placement: placement, Err: err, InUse: standing.awaitsHeir,
			Retain: retained || standing.outranked != nil, ConfirmsDeletion: policy == deletePolicy, ReadOnly: adoption.readOnly || adoption.pending(),
		},
		Input: input[P]{*spec, annotation(obj, ackv1.IgnoreFieldDriftAnnotation), postponed},
	}
	if at.namespace.Name != "" {
		m.RestsOn = []client.Object{at.namespace}
	}
	return m
}

// Explain takes it for a slip if an object has come to name another resource before its status named any.
func (r *resources[O, P, S]) Explain(ctx context.Context, id string, former source.Member[input[P]]) (source.Membership, error) {
	m, obj := former.Membership, former.Object.(O)
	if r.anchor(obj).exists || r.adoption(obj).readOnly {
		return m, nil
	}
	at, err := r.place(ctx, obj)
	group, _ := r.parseID(id)
	m.Placement = &source.Placement{Identity: group.Identity, Location: group.Location, FinalizerAmbiguous: true, Err: at.barred}
	if r.identify != nil {
		r.identify(obj, &former.Input.Spec, &m.Placement.Identity)
	}
	m.Err = plan.Refuse(plan.Blocked, "it now names another resource than %s, which is never replaced; undo the edit", id)
	return m, err
}

func (r *resources[O, P, S]) checkRegion(obj O, region string) error {
	asked := r.askedRegion(obj)
	if asked != "" && asked != region {
		return plan.Refuse(plan.Blocked, "AWS cannot change the region from %s to %q, and the resource is never replaced; undo the edit", region, asked)
	}
	return nil
}
