package engine

import (
	"context"
	"reflect"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
)

// stackChanged follows claims, and carries news between shared stacks and their users.
func (e *Engine) stackChanged(ctx context.Context, before, after *moorlinev1.Stack) {
	r := e.reign.Load()
	if r == nil {
		return
	}
	var was, is moorlinev1.StackStatus
	latest := after
	if before != nil {
		was = before.Status
	}
	if after != nil {
		is = after.Status
	} else {
		latest = before
	}
	key := keyOf(latest.Spec)
	if is.Claim == nil || is.Claim.Holder != r.Holder {
		e.noticeLoss(r, key, latest, after == nil)
		if after == nil || before == nil || !reflect.DeepEqual(was.Claim, is.Claim) {
			e.enqueue(key, nil)
		}
	}
	if !slices.Equal(was.Needs, is.Needs) {
		for _, need := range slices.Concat(was.Needs, is.Needs) {
			e.enqueue(keyOf(need), nil)
		}
	}
	for _, user := range e.storedStacks(ctx, client.MatchingFields{needsIndex.Field: key.String()}) {
		e.enqueue(keyOf(user.Spec), nil)
	}
}

// revisitUnheld looks at others' stacks again, since a shard has come or gone.
func (e *Engine) revisitUnheld(ctx context.Context) {
	r := e.reign.Load()
	for _, stored := range e.storedStacks(ctx) {
		if claim := stored.Status.Claim; r != nil && claim != nil && claim.Lease != r.Lease {
			e.enqueue(keyOf(stored.Spec), nil)
		}
	}
}
