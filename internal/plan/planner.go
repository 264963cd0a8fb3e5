package plan

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// ErrNeedsApproval ends the refusal of a change that the user can approve.
var ErrNeedsApproval = errors.New("approve the replacement")

// node is a wanted resource with all that the plan knows of it.
type node struct {
	*pairing
	want resolved
	// past is the resource's record, or else the intent to create it, or else empty.
	past Record
	// dropped are the fields that are no longer wanted, and that only its footprint shows us to have set.
	dropped []string
	// differences are all the fields in which it is not as wanted, whether or not they are to be written now.
	differences []Change
	// leftDrift is what the drift policy only reports, if there is also an edit to apply.
	leftDrift []Change
	// compared says that differences has been worked out, which it is not for what is frozen, busy or unreadable.
	compared bool
	// lingering becomes [Record.Lingering].
	lingering map[string]string
	// held is why some of the differences are not to be written, or why the last read may hide one.
	held error
	step *Step
	// after is a step that has to succeed first.
	after *Step
	// pinned marks a frozen resource that is only kept in its order.
	pinned bool
}

// isNew reports whether we created the resource and have yet to bring it in line for the first time.
func (n *node) isNew() bool { return n.past.Applied == nil && !n.past.Created.IsZero() }

// inLine reports whether the resource was found to be as wanted, its place aside.
func (n *node) inLine() bool { return n.compared && len(n.differences) == 0 && n.held == nil }

func (n *node) awaitsOurTags() bool { return n.have.adopting && n.driver.Traits.Proof == ByTags }

func (n *node) newStep(op Op) *Step {
	step := &Step{Op: op, Kind: n.driver.Name, Name: n.Name, Member: n.Member, driver: n.driver, node: n}
	if n.have != nil {
		step.ID = n.have.ID
	}
	return step
}

func (n *node) await(err error) *Step {
	step := n.newStep(Await)
	step.Err = err
	return step
}

// plan compares what is desired with what was last observed. It calls nothing.
func (s *Stack) plan() *Plan {
	p := &Plan{ids: map[Ref]string{}}
	for _, d := range s.Kinds {
		pairs, leftovers := s.pair(d, p.ids)
		for _, f := range leftovers {
			p.leftovers = append(p.leftovers, &leftover{observed: f, driver: d, record: s.recordCopy(d.Name, f.ID)})
		}
		for _, pair := range pairs {
			p.nodes = append(p.nodes, s.newNode(pair, p.ids))
		}
	}
	for _, n := range p.nodes {
		n.want = s.resolveNode(n, p.ids)
	}
	for _, d := range s.Kinds {
		if d.arrange != nil {
			s.planOrder(p, d)
		}
	}
	for _, n := range p.nodes {
		if n.step == nil {
			n.step = s.planNode(p, n)
		}
	}
	p.relations().sortSteps()
	p.reportLeftDrift()
	s.refuseSecondAdoption(p)
	s.planRemovals(p)
	for _, step := range p.Steps {
		if s.Desired.policyOf(step.Member).Paused && step.Op != Keep {
			step.ReportOnly = true
		}
	}
	p.haltOnSharedConflict()
	return p
}

// reportLeftDrift gives a step of its own to the drift that is left beside an edit, which would otherwise pass for repaired.
func (p *Plan) reportLeftDrift() {
	for _, n := range p.nodes {
		if len(n.leftDrift) > 0 {
			step := n.newStep(Modify)
			step.Changes, step.Drift, step.ReportOnly = n.leftDrift, true, true
			p.Steps = append(p.Steps, step)
		}
	}
}

// newNode adds the resource to ids if it exists and is going to stay.
func (s *Stack) newNode(pair *pairing, ids map[Ref]string) *node {
	n := &node{pairing: pair}
	// An intent to create says nothing about a resource that is being adopted instead.
	adopting := pair.have != nil && pair.have.adopting
	intentAt := s.intent(pair.driver.Name, pair.Name)
	if intentAt >= 0 && !adopting {
		n.past = s.Records[intentAt]
	}
	if pair.have == nil || pair.have.notOurs != nil {
		return n
	}
	r := s.record(pair.driver.Name, pair.have.ID)
	if r != nil {
		n.past = *r
	}
	s.recall(n)
	s.noteFailure(pair.ref(), pair.have)
	if !pair.outdated || s.checkReplacement(pair, nil) != nil {
		ids[pair.ref()] = pair.have.ID
	}
	return n
}

// planNode returns the step for a wanted resource, or nil if it is as wanted.
func (s *Stack) planNode(p *Plan, n *node) *Step {
	switch readErr := s.readError(n.driver.Name); {
	case readErr != nil:
		return n.await(readErr)
	case n.have == nil && s.outOfSight(n):
		return n.await(Wait(0, "%s to be read", parentOf(n.Spec)))
	case n.have == nil:
		return s.planCreate(p, n)
	case n.have.notOurs != nil:
		return n.await(n.have.notOurs)
	case n.outdated:
		return s.planReplace(p, n)
	case n.have.State == Busy:
		return n.await(s.notReady(n))
	}
	if !s.Desired.freezes(n.Member) {
		differences, err := s.differences(n)
		if err != nil {
			return n.await(err)
		}
		n.differences, n.compared = differences, true
		n.lingering = s.lingering(n, differences)
	}
	step := n.newStep(Modify)
	step.Changes, n.held = s.withoutPending(n, n.differences)
	if len(step.Changes) == 0 {
		if err := s.outstanding(n); err != nil {
			return n.await(err)
		}
		return nil
	}
	applied := s.toApply(n, step.Changes)
	step.ReportOnly = len(applied) == 0
	if !step.ReportOnly && len(applied) < len(step.Changes) {
		n.leftDrift, step.Changes = slices.DeleteFunc(step.Changes, func(c Change) bool { return !c.Drift }), applied
	}
	step.Drift = slices.ContainsFunc(step.Changes, func(c Change) bool { return c.Drift })
	step.Err = s.checkUpdate(n, step)
	return step
}

// outOfSight reports whether a recorded resource may only seem missing because what contains it could not be read.
func (s *Stack) outOfSight(n *node) bool {
	if !s.Unreadable() {
		return false
	}
	_, recorded := Latest(s.Records, n.driver.Name, n.Name)
	return recorded && !parentOf(n.want.spec).Resolved()
}

// checkUpdate returns why an update must not be made.
func (s *Stack) checkUpdate(n *node, step *Step) error {
	if n.have.Foreign {
		return Refuse(Conflict, "%s was not made by this cluster and is left as it is; change it in AWS, or %w", n.have.ID, ErrAdoptable)
	}
	unreadAt := slices.IndexFunc(step.Changes, func(c Change) bool { return c.Replaces && c.field.unread })
	if unreadAt >= 0 {
		return Refuse(Blocked, "AWS cannot change %s, and %s is never replaced; undo the edit", step.Changes[unreadAt].Field, n.have.ID)
	}
	if n.driver.replaces == nil {
		return nil
	}
	part, err := n.driver.replaces(s.updateOf(n, s.toApply(n, step.Changes)))
	if err != nil {
		return err
	}
	step.Replaces = part != ""
	if step.Replaces && !s.Desired.policyOf(n.Member).AllowReplacement {
		return Refuse(Blocked, "the edit means replacing %s; undo it, or %w", part, ErrNeedsApproval)
	}
	return nil
}

// outstanding returns why a resource for which there is nothing more to send is not yet as wanted, or nil.
func (s *Stack) outstanding(n *node) error {
	if n.have.State == Impaired {
		// What ails it also explains a write that does not show, unless a write has just mended it.
		return cmp.Or(s.awaitReadBack(n), Refuse(Blocked, "%s", n.have.Detail))
	}
	return cmp.Or(n.held, s.notReady(n), s.awaitReadBack(n))
}

// notReady returns what a resource that exists still has to wait for, if anything.
func (s *Stack) notReady(n *node) error {
	if n.have.lagging {
		return Wait(s.scaled(lookAgainAfter), "AWS to show the update of %s", n.have.ID)
	}
	if n.have.State == Ready {
		return nil
	}
	return cmp.Or(s.keepsFailing(n.ref()), Wait(0, "%s to be ready (%s)", n.have.ID, n.have.Detail))
}

// target returns what is wanted of a resource in the light of what it is now.
func (s *Stack) target(n *node) resolved {
	want := n.want
	if n.have.Borrowed {
		want.spec = s.withOwnersElements(want.spec, n.have.Found)
	}
	want.spec = n.withResent(s.normalized(n.driver, want.spec, n.have.Spec))
	return want
}

// differences returns what an update would change. Places are changed by a step of their own.
func (s *Stack) differences(n *node) ([]Change, error) {
	changes := slices.DeleteFunc(diff(s.target(n), n.have.Found, n.past), func(c Change) bool {
		notOursToTag := c.field == tagsField && n.have.Foreign
		return c.field.place || notOursToTag
	})
	// What is only now becoming ours cannot have drifted, and must be brought in line under any drift policy.
	// Nor is anybody to be blamed for what AWS has failed to carry out.
	justCreated := n.step != nil && n.step.Op == Create
	if n.have.adopting || justCreated || n.have.State == Impaired {
		for i := range changes {
			changes[i].Drift = false
		}
	}
	return changes, s.readError(n.driver.Name)
}

func (s *Stack) updateOf(n *node, changes []Change) Update[Spec] {
	want := s.target(n)
	return Update[Spec]{Found: n.have.Found, Want: withUnreadFields(patched(n.have.Found, want, changes).Spec, want.spec, n.want.spec), changes: changes}
}

// toApply leaves out the changes that the drift policy only reports.
func (s *Stack) toApply(n *node, changes []Change) []Change {
	leave := s.Desired.policyOf(n.Member).LeaveDrift
	return slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.Drift && leave })
}

func (s *Stack) planCreate(p *Plan, n *node) *Step {
	if n.driver.Traits.Duplicates && s.invisibleFor(n.past) > 0 {
		return n.await(s.awaitVisible(n.past))
	}
	step := n.newStep(Create)
	step.Changes = describe(n.want)
	var wasBorrowed bool
	for _, r := range s.Records {
		if r.Kind != step.Kind || r.Name != n.Name || r.ID == "" {
			continue
		}
		i := slices.IndexFunc(p.leftovers, func(l *leftover) bool { return l.ID == r.ID && l.driver.Name == r.Kind })
		if i >= 0 {
			step.Replaces, step.Drift = true, false
			markReplacing(step, s.replacing(n.driver, n.want.spec, p.leftovers[i].Spec))
			break
		}
		if s.invisibleFor(r) > 0 {
			return n.await(s.awaitVisible(r))
		}
		step.Drift, wasBorrowed = !r.Deleting, r.Borrowed
	}
	step.ReportOnly = step.Drift && s.Desired.policyOf(n.Member).LeaveDrift

	namedForAdoption := s.Desired.AdoptByName && s.wanted(step.Kind)[0].Name == n.Name
	belongsElsewhere := namedForAdoption || wasBorrowed
	switch {
	case n.MustExist:
		step.Drift, step.Err = false, Refuse(Invalid, "it does not exist in AWS, and this object only adopts or observes it")
	case n.driver.Traits.Borrowable && belongsElsewhere:
		// A conflict halts the stack, so that nothing is made for a resource that is not there.
		return n.await(Refuse(Conflict, "%s, which was to be adopted, does not exist, and nothing is made in its place; correct the name, or delete the object and create it again", cmp.Or(s.Desired.Lookup, "it")))
	}
	return step
}

func markReplacing(step *Step, causes []Change) {
	for _, cause := range causes {
		i := slices.IndexFunc(step.Changes, func(c Change) bool { return c.field == cause.field })
		if i >= 0 {
			step.Changes[i] = cause
		}
	}
}

// planReplace handles a resource that has to go before its successor can come.
func (s *Stack) planReplace(p *Plan, n *node) *Step {
	causes := s.replacing(n.driver, n.want.spec, n.have.Spec)
	step := n.newStep(Create)
	step.Replaces, step.Changes, step.Err = true, causes, s.checkReplacement(n.pairing, causes)
	if step.Err != nil {
		return step
	}
	old := &leftover{observed: n.have, driver: n.driver, record: s.recordCopy(step.Kind, step.ID)}
	old.step = old.newStep(Delete)
	old.step.Name, old.step.Replaces, old.step.precedesSuccessor = n.Name, true, true
	p.leftovers = append(p.leftovers, old)

	step.ID, n.have, n.past, n.after = "", nil, Record{}, old.step
	n.want = s.resolveNode(n, p.ids)
	step.Changes = describe(n.want)
	markReplacing(step, causes)
	return step
}

// checkReplacement returns why a resource must not be deleted to make way for its successor.
func (s *Stack) checkReplacement(p *pairing, causes []Change) error {
	have, traits := p.have, p.driver.Traits
	what := "it has failed (" + have.Detail + ")"
	way := "repair or delete it in AWS"
	if len(causes) > 0 {
		what, way = "AWS cannot change "+describeCauses(causes), "undo the edit"
	}
	madeByOthers := have.Borrowed || have.adopting || have.Foreign
	switch {
	case have.State == Deleting && !madeByOthers:
		return nil
	case madeByOthers, traits.HoldsData, traits.Replacement == Never, s.Desired.freezes(p.Member):
		return Refuse(Blocked, "%s, and %s is never replaced; %s", what, have.ID, way)
	case s.tooSoonToRemake(p):
		return s.keepsFailing(p.ref())
	case have.State == Failed, s.Desired.policyOf(p.Member).AllowReplacement:
		return nil
	}
	return Refuse(Blocked, "changing %s means deleting %s before its successor exists; undo the edit, or %w", describeCauses(causes), have.ID, ErrNeedsApproval)
}

func describeCauses(causes []Change) string {
	var parts []string
	for _, c := range causes {
		parts = append(parts, c.Field+" from "+c.From+" to "+c.To)
	}
	return strings.Join(parts, " and ")
}

// haltOnSharedConflict stops everything when the stack's main resource is somebody
// else's, since whatever else was made would serve nothing.
func (p *Plan) haltOnSharedConflict() {
	isConflict := func(s *Step) bool { return s.Err != nil && ReasonOf(s.Err) == Conflict }
	p.halted = slices.ContainsFunc(p.Steps, func(s *Step) bool {
		return isConflict(s) && s.node != nil && s.Member == "" && parentOf(s.node.Spec) == ""
	})
	if p.halted {
		p.Steps = slices.DeleteFunc(p.Steps, func(s *Step) bool { return !isConflict(s) })
		for _, l := range p.leftovers {
			l.step = nil
		}
	}
}
