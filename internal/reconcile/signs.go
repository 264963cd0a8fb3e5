package reconcile

import (
	"cmp"
	"errors"
	"slices"
	"time"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/source"
)

// signsOf gathers what the rules of consent ask about a member.
func (d *Decision) signsOf(m *Member) signs {
	deleted := !m.exists() || m.isBeingDeleted()
	notSelected := m.Unlisted || m.classIsRefused()
	// Once the object is gone, the record has to remember that it went with its CRD.
	wasUninstalled := !m.exists() && Situation(m.before.State) == Uninstalled
	crdDeleted := m.CRDDeleted || wasUninstalled
	isForeseen := d.facts.Foresee && d.isDeparting(m)
	staysAway := deleted || notSelected
	return signs{
		deleted:              deleted,
		crdDeleted:           deleted && crdDeleted,
		orphaned:             d.leftOrphans(m),
		unserved:             notSelected && !deleted,
		namesOtherController: m.HandedOver,
		namesOtherStack:      m.MovesTo != "",
		hasOtherSide:         d.facts.Former != nil && m.isPrimary(),
		pinned:               d.isPinned(m),
		mayLeave:             m.isDepartingIn(moorlinev1.Closing) || isForeseen,
		givenUp:              d.wasDismissed(m) && staysAway,
		hasStake:             m.hasStake,
		auxiliary:            m.Auxiliary,
		exclusive:            d.facts.Info.Shape == source.Exclusive,
		tied:                 d.isTied(m),
	}
}

// isBeingDeleted reports whether an object is terminating and ready to go. One that others depend on is served until
// they are gone, and one that another controller's finalizer holds is served until that lets it go.
func (m *Member) isBeingDeleted() bool {
	heldForItsUsers := m.InUse && m.HasFinalizer()
	heldByAnother := m.Finalizer == "" && m.isPrimary()
	return m.terminating() && !heldForItsUsers && !heldByAnother
}

func (m *Member) classIsRefused() bool { return m.Class.Name != "" && !m.Class.Selected }

// leftOrphans reports whether a member is gone without its finalizer having run, and its resources are to be frozen.
func (d *Decision) leftOrphans(m *Member) bool {
	if m.exists() || m.Auxiliary {
		return false
	}
	// These had given consent before they went. A deleted one is not among them, since whoever strips the finalizer
	// off a deletion that is stuck may mean to keep the resources.
	if slices.Contains([]Situation{HandedOver, Moved, Dismissed}, Situation(m.before.State)) {
		return false
	}
	// The API server lets a deletion that is under way ignore a new finalizer. That is a deletion like any other.
	if m.before.Unconfirmed && !d.mayHoldData() {
		return false
	}
	othersRemain := d.facts.Info.Shape != source.Exclusive && slices.ContainsFunc(d.Members, func(o *Member) bool { return o.exists() && o.isPrimary() })
	answersForTheStack := !othersRemain && len(d.Records) > 0
	hasResources := answersForTheStack || m.ownsAnyOf(d.Records)
	return hasResources && !d.hasPassed(d.orphansExpireAt(m.Record.VanishedAt.Time))
}

// emptyWhileNew is how long after its creation a resource is taken to hold no data yet. It outlasts a restart.
const emptyWhileNew = time.Minute

// mayHoldData reports whether deleting the stack's resources could lose any.
func (d *Decision) mayHoldData() bool {
	isOld := func(r plan.Record) bool { return d.facts.Now.Sub(r.Created) > emptyWhileNew }
	return d.facts.holdsData() && slices.ContainsFunc(d.Records, isOld)
}

// orphansExpireAt returns when resources that were orphaned at some time are deleted, or the zero time for never.
func (d *Decision) orphansExpireAt(orphanedAt time.Time) time.Time {
	if d.facts.DeleteOrphansAfter == 0 || d.facts.holdsData() {
		return time.Time{}
	}
	return orphanedAt.Add(d.facts.DeleteOrphansAfter)
}

func (d *Decision) hasPassed(at time.Time) bool { return !at.IsZero() && !at.After(d.facts.Now) }

// whyKept returns what is said of a member that keeps its last good input because of its situation.
func (d *Decision) whyKept(m *Member) error {
	switch m.Situation {
	case Moving:
		return d.whyStaying(m)
	case Uninstalled:
		return plan.Refuse(source.CRDDeleted, "it was deleted together with its CRD; install the CRD and apply it again, or give it up with `moorline accept`")
	case Paused:
		return plan.Refuse(source.Paused, "its drift policy is pause, so nothing of its own but targets is written")
	case Outlasting:
		return plan.Wait(0, "the resources of the other members to be deleted, before its own are retained")
	}
	return cmp.Or(m.Err, errors.New("it is no longer one of the objects that this controller serves; undo the edit"))
}
