package reconcile

// This file holds the rules of consent, which docs/consent.md states for users: destroying or opening something
// needs a positive sign, and whatever else is unexplained keeps what is live.

// Fate is what becomes of a member's resources.
type Fate string

const (
	// Serve brings them in line with the member's input or, if that is invalid, with its last good input.
	Serve Fate = "served"
	// Keep brings them in line with its last good input.
	Keep Fate = "kept"
	// Freeze leaves them as they are.
	Freeze Fate = "frozen"
	// Remove deletes them, unless a deletion policy retains them.
	Remove Fate = "removed"
	// Release leaves them in AWS and gives up our claim to them.
	Release Fate = "released"
	// Ignore is the fate of a member that has no resources, because another has them.
	Ignore Fate = "none"
)

// Situation is what has happened to a member. It is stored in the Stack.
type Situation string

// The situations. The tables below say when each applies.
const (
	Declared        Situation = ""
	Dismissed       Situation = "Dismissed"
	Vanished        Situation = "Vanished"
	Uninstalled     Situation = "Uninstalled"
	ReleasedWithCRD Situation = "ReleasedWithCRD"
	Deleted         Situation = "Deleted"
	Unrelated       Situation = "Unrelated"
	Relocated       Situation = "Relocated"
	Moved           Situation = "Moved"
	Moving          Situation = "Moving"
	MovingAlong     Situation = "MovingAlong"
	HandedOver      Situation = "HandedOver"
	Unserved        Situation = "Unserved"
	Rival           Situation = "Rival"
	PassedToHeir    Situation = "PassedToHeir"
	Paused          Situation = "Paused"
	Outlasting      Situation = "Outlasting"
)

var fates = map[Situation]Fate{
	Declared: Serve,
	// The side that this member leaves for a neighbour's sake still follows its edits.
	MovingAlong: Serve,

	// These are slips, or changes that are not complete.
	Unserved:    Keep,
	Moving:      Keep,
	Uninstalled: Keep,
	Vanished:    Freeze,

	// These are no consent, and there is no member left to keep the resources for.
	ReleasedWithCRD: Release,
	Relocated:       Release,

	// These are consent.
	Deleted:    Remove,
	HandedOver: Remove,
	Moved:      Remove,
	Dismissed:  Remove,
	// This member has nothing to remove.
	Unrelated: Remove,

	// These come from the choice of an incumbent; see incumbent.go.
	Rival:        Ignore,
	PassedToHeir: Ignore,

	// These come from a member's own annotations, where it has neighbours; see policies.go.
	Paused:     Keep,
	Outlasting: Keep,
}

// Fate returns what becomes of the resources of a member in the situation.
func (s Situation) Fate() Fate { return fates[s] }

// isActive reports whether a member in the situation is served, from its present or its last good input.
func (s Situation) isActive() bool { return s.Fate() == Serve || s.Fate() == Keep }

// signs are what is known of a member, as far as consent goes. See [Decision.signsOf] for where each comes from.
type signs struct {
	// deleted says that the object is terminating or gone.
	deleted bool
	// crdDeleted says that its CRD is too.
	crdDeleted bool
	// orphaned says that it is gone although its finalizer never ran, and that it has left resources behind.
	orphaned bool
	// unserved says that it exists, and that the source no longer lists it, or its class is no longer selected.
	unserved bool
	// namesOtherController says that it names an existing class of another controller, or the like.
	namesOtherController bool
	// namesOtherStack says that it names another stack of ours.
	namesOtherStack bool
	// hasOtherSide says that this side of its stack has a successor, and pinned that its edits are for that alone.
	hasOtherSide, pinned bool
	// mayLeave says that its move has come to the last phase.
	mayLeave bool
	// givenUp says that `moorline accept` has given up what was kept for it.
	givenUp bool
	// hasStake says that this stack has served it.
	hasStake  bool
	auxiliary bool
	// exclusive says that its stack is one resource, such as a table, which the object names.
	exclusive bool
	// tied says that such a stack has a resource for it, from which no edit may part it.
	tied bool
}

// situation applies the rules of consent. The first that fits decides.
func (s signs) situation() Situation {
	pointsElsewhere := s.unserved || s.namesOtherStack
	switch {
	case s.givenUp:
		return Dismissed
	case s.orphaned:
		return Vanished
	case s.crdDeleted && s.auxiliary && s.hasStake:
		return Uninstalled
	case s.crdDeleted && !s.auxiliary:
		return ReleasedWithCRD
	case s.deleted:
		return Deleted
	case pointsElsewhere && !s.hasStake:
		return Unrelated
	case s.unserved && s.exclusive && !s.tied:
		return Relocated
	case s.namesOtherStack && s.mayLeave, s.hasOtherSide && s.mayLeave:
		return Moved
	case s.namesOtherStack:
		return Moving
	case s.namesOtherController:
		return HandedOver
	case s.unserved:
		return Unserved
	case s.pinned:
		return Moving
	case s.hasOtherSide:
		return MovingAlong
	}
	return Declared
}
