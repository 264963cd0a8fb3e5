package reconcile

import (
	"encoding/json"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/source"
)

// Member is an object of a stack, with what was decided about it.
type Member struct {
	Object
	Situation Situation
	// Record is what the Stack is going to say of it.
	Record moorlinev1.Member

	// before is what the Stack has said of it so far, if wasRecorded.
	before      moorlinev1.Member
	wasRecorded bool
	annotations annotations
	// hasStake says that the stack has served it, so that it has something to lose.
	hasStake bool
	// departs says that it is on its way out, whether or not it has resources that go with it.
	departs bool
	// fault is why its present input is not in force.
	fault error
	// inForce says that AWS has all of its present input that can be had.
	inForce bool
	// awaited is what its move to this side waits for.
	awaited Condition
	// leavingEntrances is how far it is with its former entrances, if it has any.
	leavingEntrances *moorlinev1.Move
	// translated says that its present or last good input is part of the translation.
	translated bool
	// presentInput is its input as it is now, and lastGood what stays in force if that is refused. Input is one of them.
	presentInput json.RawMessage
	lastGood     string
}

// Fate returns what becomes of the member's resources.
func (m *Member) Fate() Fate { return m.Situation.Fate() }

func (m *Member) exists() bool { return m.Member.Object != nil }

func (m *Member) terminating() bool {
	return m.exists() && m.Member.Object.GetDeletionTimestamp() != nil
}

// HasFinalizer reports whether the object carries the stack's finalizer now.
func (m *Member) HasFinalizer() bool {
	return m.exists() && m.Finalizer != "" && controllerutil.ContainsFinalizer(m.Member.Object, m.Finalizer)
}

// lacksFinalizer reports whether the object is of a sort that gets a finalizer, could get it, and has none.
func (m *Member) lacksFinalizer() bool {
	canHaveOne := m.exists() && m.Finalizer != "" && !m.terminating() && !m.ReadOnly
	return canHaveOne && !m.HasFinalizer()
}

func (m *Member) isActive() bool { return m.Situation.isActive() }

// isLeaving reports whether the member's resources are to be deleted or released.
func (m *Member) isLeaving() bool { return m.Fate() == Remove || m.Fate() == Release }

// isPrimary reports whether the member keeps the stack in being.
func (m *Member) isPrimary() bool { return !m.Auxiliary }

func (m *Member) isLeavingPrimary() bool { return m.isPrimary() && m.isLeaving() }

// isConcernedBy reports whether a step is for one of the member's own resources, or for a shared one.
func (m *Member) isConcernedBy(step *plan.Step) bool {
	return step.Member == "" || step.Member == m.Name
}

func (m *Member) ownsAnyOf(records []plan.Record) bool {
	return slices.ContainsFunc(records, func(r plan.Record) bool { return r.Member == m.Name })
}

// newMember joins an object with its record. One that was re-created under its old name takes its own place.
func newMember(f Facts, obj Object, before moorlinev1.Member, wasRecorded bool) *Member {
	m := &Member{Object: obj, Record: before, before: before, wasRecorded: wasRecorded, lastGood: before.LastGoodInput}
	m.Record.Move = nil
	if m.exists() {
		m.annotations = readAnnotations(obj.Object.GetAnnotations(), f.DriftPolicy, f.Now)
		m.limitPause(f.DriftPolicy)
		m.Retain = m.Retain || m.annotations.retain || m.ReadOnly
		m.ConfirmsDeletion = m.ConfirmsDeletion || m.annotations.confirmDeletion
		m.updateRecord()
	} else {
		m.Retain, m.Auxiliary = before.Retain, before.Finalizer == ""
		if m.isPrimary() && before.VanishedAt == nil {
			m.Record.VanishedAt = new(metav1.NewTime(f.Now.Truncate(time.Second)))
		}
	}
	hasResources := len(f.Records)+len(f.Stored.Status.FormerSides) > 0
	servedAuxiliary := m.Auxiliary && before.LastGoodInput != "" && hasResources
	// After a crash, the Stack may have only the intents to add the finalizer and to create what no one member owns.
	wasBegun := before.Unconfirmed && len(f.Records) > 0 && f.Info.Shape == source.Exclusive
	m.hasStake = m.Record.HadFinalizer || m.ownsAnyOf(f.Records) || servedAuxiliary || wasBegun
	return m
}

// limitPause takes a dry run for a pause, and lets the operator forbid either. A dry run of what has never been served
// holds up no repair, so it is always allowed. One that is being deleted is over.
func (m *Member) limitPause(usual DriftPolicy) {
	isDryRun := m.DryRun != "" && !m.terminating()
	if isDryRun {
		m.annotations.driftPolicy, m.annotations.pausedUntil = Pause, time.Time{}
	}
	wasServed := m.before.HadFinalizer || m.HasFinalizer()
	if wasServed || !isDryRun {
		m.annotations.forbidPause(m.Rules.CheckPause(), usual)
	}
}

func (m *Member) updateRecord() {
	obj, r := m.Member.Object, &m.Record
	r.APIVersion, r.Kind = m.Kind.ToAPIVersionAndKind()
	r.Namespace, r.Name, r.UID = obj.GetNamespace(), obj.GetName(), obj.GetUID()
	r.Created, r.VanishedAt = new(obj.GetCreationTimestamp()), nil
	r.Finalizer, r.Retain, r.MovesTo = m.Finalizer, m.Retain, m.MovesTo
	r.HadFinalizer = r.HadFinalizer || m.HasFinalizer()
	// The stack answers for an auxiliary member's resources, so one that vanishes orphans nothing.
	if m.Auxiliary {
		r.Finalizer = ""
	}
	// We record a member before we give it the finalizer, so one that has it without a record is a predecessor's.
	if !m.wasRecorded && m.finalizerProvesOwnership() {
		r.Inherited = true
	}
	selectedInAnotherWay := m.Class.Name == "" && m.Err == nil && !m.Unlisted
	if m.Class.Selected || selectedInAnotherWay {
		r.Class = m.Class.Name
	}
}

func (m *Member) finalizerProvesOwnership() bool {
	ambiguous := m.Placement != nil && m.Placement.FinalizerAmbiguous
	return m.HasFinalizer() && !ambiguous
}

func those(members []*Member, keep func(*Member) bool) []*Member {
	var kept []*Member
	for _, m := range members {
		if keep(m) {
			kept = append(kept, m)
		}
	}
	return kept
}
