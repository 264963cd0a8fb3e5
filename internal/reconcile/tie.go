package reconcile

// An exclusive source finds an object's stack by the resource that its status names or, until then, by its spec. So an
// edit that comes between a resource's creation and that status leads to another stack. This file ties the object to
// the first stack all the same: that one keeps the resource and has the status written, while the other one waits.

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/plan"
)

// HoldsFor reports whether an exclusive source's Stack has a resource for an object, or has begun to make one.
func HoldsFor(stack *moorlinev1.Stack, uid types.UID) bool {
	isHolder := func(record moorlinev1.Member) bool {
		return record.UID == uid && Situation(record.State).Fate() != Ignore
	}
	return len(stack.Status.Resources) > 0 && slices.ContainsFunc(stack.Status.Members, isHolder)
}

// isTied reports whether the source takes a member's absence for a slip, and the stack has a resource to keep for it.
// The intent to create one counts, since the call may have gone through, unless AWS has just refused that call.
func (d *Decision) isTied(m *Member) bool {
	isMade := slices.ContainsFunc(d.Records, func(r plan.Record) bool { return r.ID != "" })
	mayBeMade := len(d.Records) > 0 && len(d.facts.Refused) == 0
	hasResource := isMade || mayBeMade
	return m.Err != nil && Situation(m.before.State).isActive() && hasResource
}

// IsHeldElsewhere reports whether a member's resource is another stack's, and with it the finalizer that both know by
// one name. Should both stacks have begun, neither gives way, and the first to have the status written keeps the object.
func (d *Decision) IsHeldElsewhere(m *Member) bool { return m.HeldBy != "" && len(d.Records) == 0 }

// awaitHolder returns the wait of a member that is held elsewhere, or nil.
func (d *Decision) awaitHolder(m *Member) error {
	if !d.IsHeldElsewhere(m) {
		return nil
	}
	return plan.Wait(0, "the Stack %s, which has another resource for this object, to keep it or let it go", m.HeldBy)
}

// awaitsDeletionElsewhere reports whether a member is being deleted, and another stack has yet to remove its resource.
func (d *Decision) awaitsDeletionElsewhere() bool {
	return slices.ContainsFunc(d.Members, func(m *Member) bool { return m.terminating() && d.IsHeldElsewhere(m) })
}
