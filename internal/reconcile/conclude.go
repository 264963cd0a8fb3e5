package reconcile

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/source"
)

// Conclusion is what follows from an attempt.
type Conclusion struct {
	// Status is the Stack's, and Outcome what the source words the objects' status from.
	Status  moorlinev1.StackStatus
	Outcome source.Outcome
	// Ready is how the whole stack stands.
	Ready Condition
	// Gone are the members of which nothing remains. Their finalizers go, and then their records.
	Gone []*Member
	// Uninstalled are those that stay on record, and whose finalizers go so that their CRD can.
	Uninstalled []*Member
	// Ended says that the Stack goes too, once that is done.
	Ended bool

	decision   *Decision
	attempt    Attempt
	conditions map[*Member]Condition
	// remarks are the warnings and shortfalls, by member.
	remarks map[string][]Condition
}

// Conclude works out what the Stack and the objects are to say after an attempt. stored is what the Stack says now.
func (d *Decision) Conclude(stored moorlinev1.StackStatus, attempt Attempt, resources Resources) Conclusion {
	address := d.address(stored, resources.Records)
	d.advanceMoves(attempt, resources.Probe, address)
	for _, m := range those(d.Members, func(m *Member) bool { return m.leavingEntrances != nil }) {
		d.advanceEntrances(m, attempt, resources.Records)
	}
	c := Conclusion{decision: d, attempt: attempt, conditions: map[*Member]Condition{}, Ready: d.conditionOfStack(attempt, resources)}
	c.Outcome = source.Outcome{
		ID: d.facts.Key.ID, Location: d.Location, Translation: d.Translation, Address: address,
		Records: resources.Records, Found: resources.Found, Steps: attempt.Steps,
	}
	c.remarks = d.remarks()
	vitals, applied := d.gatherVitals(resources), map[*Member]Condition{}
	for _, m := range d.Members {
		applied[m] = d.conditionOfMember(m, attempt)
		d.noteInForce(m, applied[m])
		c.concludeMember(m, applied[m], vitals[m.Name])
	}
	d.noteServing(applied)
	takenDown := d.Ending() && d.isCleared(attempt)
	nothingLeft := takenDown || d.hasNoOrphans(attempt, resources)
	c.Ended = nothingLeft && d.mayLetGo() && len(d.formerSides()) == 0
	c.Status = d.concludedStatus(stored, attempt, resources.Records, c.Ready)
	c.Status.Address = c.Outcome.Address
	c.Ready = firstProblem(c.Ready, c.conditionOfBindings(vitals))
	SetReady(&c.Status, c.Ready, metav1.NewTime(d.facts.Now))
	d.setMoving(&c.Status)
	return c
}

// concludeMember notes how the reconcile has ended for a member. applied is how its resources stand.
func (c *Conclusion) concludeMember(m *Member, applied Condition, v *vitals) {
	d := c.decision
	condition, gone := firstProblem(applied, worstOf(v.faults...)), d.isGone(m, c.attempt, c.Outcome.Records)
	if applied.Reason == source.Progressing {
		// What is awaited may be a binding that has failed, and then the failure is the news.
		condition = worstOf(applied, worstOf(v.faults...))
	}
	c.conditions[m], m.Record.Reason, m.Record.Message = condition, condition.Reason, condition.Message
	if gone {
		// If the record outlives the finalizer, it must not bring the finalizer back.
		c.Gone, m.Record.HadFinalizer = append(c.Gone, m), false
	}
	if m.Situation == Uninstalled && d.mayLetGo() {
		c.Uninstalled = append(c.Uninstalled, m)
	}
	if m.exists() {
		c.Outcome.Members = append(c.Outcome.Members, source.MemberOutcome{
			Membership: m.Membership, Ready: applied.ready(), Reason: applied.Reason, Message: applied.Message, Problem: applied.Err,
			Translated: m.translated, Served: m.hasStake || m.Record.HadFinalizer, Unlisted: m.Unlisted, Leaving: m.departs, Gone: gone,
			Building:     condition.Reason == source.Progressing && c.attempt.hasWritesAhead(m),
			KeepsAddress: m.isIn(moorlinev1.Building), Arrived: m.hasArrived(), Conditions: d.conditionsOnObject(m, applied, v, c.remarks),
		})
	}
}

// conditionOfBindings returns the worst that a member's bindings say of themselves.
func (c *Conclusion) conditionOfBindings(all map[string]*vitals) Condition {
	var faults []Condition
	for _, m := range c.decision.Members {
		for _, fault := range all[m.Name].faults {
			faults = append(faults, Condition{Reason: fault.Reason, Message: Clip(m.Name + ": " + fault.Message)})
		}
	}
	return worstOf(faults...)
}

// noteServing ends the time in which members merge as equals, once one of them is served.
func (d *Decision) noteServing(conditions map[*Member]Condition) {
	isServed := func(m *Member) bool { return m.isPrimary() && m.isActive() && conditions[m].isApplied() }
	if d.sharing != nil && !d.sharing.Serving && slices.ContainsFunc(d.Members, isServed) {
		d.sharing = &moorlinev1.Sharing{Serving: true, Settings: d.sharing.Settings}
	}
}

func (d *Decision) address(stored moorlinev1.StackStatus, records []plan.Record) string {
	at := d.Translation.Address
	if at.Kind != "" {
		record, _ := plan.Latest(records, at.Kind, at.Name)
		return record.Outputs[at.Key]
	}
	if d.Desired.Partial || d.Ending() {
		return stored.Address
	}
	return ""
}

// mayLetGo reports whether finalizers may be removed. The predecessor removes its own, as does another stack that
// holds a member's resource, and under changed settings resources only seem to be gone.
func (d *Decision) mayLetGo() bool {
	return d.facts.Predecessor == "" && d.settingsErr == nil && !d.awaitsDeletionElsewhere()
}

// isGone reports whether a member has left and nothing of it remains.
func (d *Decision) isGone(m *Member, attempt Attempt, records []plan.Record) bool {
	switch {
	case !d.mayLetGo(), d.isServedOnFormerSide(m):
		return false
	case m.Fate() == Ignore:
		return m.departs
	case !m.isLeaving():
		return false
	case d.Ending():
		return d.isCleared(attempt)
	}
	isPendingDeletion := func(step *plan.Step) bool { return step.Op == plan.Delete && step.Member == m.Name && !step.Done }
	return !m.ownsAnyOf(records) && !slices.ContainsFunc(attempt.Steps, isPendingDeletion)
}

// isCleared reports whether a stack that is ending has nothing left to do in AWS.
func (d *Decision) isCleared(attempt Attempt) bool {
	// Whatever goes wrong in AWS, retaining is a way out for a stack that is one resource.
	canAlwaysRetain := d.facts.Info.Shape == source.Exclusive && d.Desired.Retention == plan.RetainAll
	return canAlwaysRetain || attempt.complete()
}

func (d *Decision) concludedStatus(stored moorlinev1.StackStatus, attempt Attempt, records []plan.Record, ready Condition) moorlinev1.StackStatus {
	// What is only observed is not recorded, since a record is proof of ownership.
	if d.ReadOnly {
		records = d.Records
	}
	status := d.Status(stored, records)
	status.Settings, status.Applied = d.settingsToRecord(ready.ready()), ""
	if attempt.Halted {
		// Nothing is to be made for a stack that cannot use it.
		status.Needs = stored.Needs
	}
	// The last good input counts too, so that an invalid edit holds up nobody's move.
	if attempt.complete() && attempt.Hold == (Hold{}) && !d.Desired.Partial {
		status.Forwards = d.Translation.Forwards
	}
	// What another side needs, and what a move has yet to do, is more than this attempt can vouch for.
	isMoving := d.hasOtherSides() || slices.ContainsFunc(d.Members, func(m *Member) bool { return m.move() != nil })
	if ready.ready() && !d.ReadOnly && attempt.complete() && !isMoving {
		status.Applied, status.Needs = attempt.Fingerprint, d.Needs
	}
	return status
}

// setMoving gives a Stack the condition Moving for as long as one of its members is.
func (d *Decision) setMoving(status *moorlinev1.StackStatus) {
	moves := d.Moves()
	if len(moves) == 0 {
		meta.RemoveStatusCondition(&status.Conditions, moorlinev1.StackMoving)
		return
	}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{
		Type: moorlinev1.StackMoving, Status: metav1.ConditionTrue, Reason: moves[0].Reason, Message: Clip(moves[0].Member + ": " + moves[0].Message),
		LastTransitionTime: metav1.NewTime(d.facts.Now).Rfc3339Copy(),
	})
}

// SetReady sets a Stack's condition Ready.
func SetReady(status *moorlinev1.StackStatus, c Condition, now metav1.Time) {
	condition := metav1.Condition{Type: moorlinev1.StackReady, Status: metav1.ConditionFalse, Reason: c.Reason, Message: c.Message, LastTransitionTime: now.Rfc3339Copy()}
	if c.ready() {
		condition.Status, condition.Reason = metav1.ConditionTrue, source.Ready
	}
	meta.SetStatusCondition(&status.Conditions, condition)
}
