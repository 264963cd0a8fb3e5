package plan

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Apply takes the plan's steps and sets Done or Err on each. A step that fails
// or waits holds up only those that depend on it. [Stack.Intend] must have been
// called, and the records stored, before. It reports whether planning again at
// once would get further.
func (s *Stack) Apply(ctx context.Context, p *Plan) (again bool) {
	relations := p.relations()
	for _, step := range p.Steps {
		if !step.Takeable() {
			continue
		}
		switch step.Op {
		case Reorder:
			s.finish(step, s.reorder(ctx, step))
		case Keep:
			s.finish(step, step.driver.keep(ctx, step.kept.Found, s.Desired.Identity))
			s.Invalidate(step.Kind, s.Now())
		case Create, Modify:
			step.Err = relations.unmet(step.node)
			if step.Err == nil {
				s.finish(step, s.write(ctx, p, step))
			} else if step.Op == Create {
				s.dropIntent(step)
			}
		}
	}
	again = s.removeLeftovers(ctx, p)
	// A write that has succeeded may have left its resource short of ready.
	for _, n := range p.nodes {
		if n.step == nil || !n.step.Done {
			continue
		}
		if err := s.outstanding(n); err != nil {
			p.Steps = append(p.Steps, n.await(err))
		}
	}
	s.creditCreations(p)
	return again
}

// removeLeftovers goes round until nothing more can be removed, since each deletion may free others. It reports
// whether one has made way for a creation.
func (s *Stack) removeLeftovers(ctx context.Context, p *Plan) (madeWay bool) {
	var untried []*leftover
	for _, l := range slices.Backward(p.leftovers) {
		if l.step != nil && l.step.Takeable() {
			untried = append(untried, l)
		}
	}
	for progress := true; progress; {
		progress = false
		untried = slices.DeleteFunc(untried, func(l *leftover) bool {
			l.step.Err = s.heldBack(p, l)
			if l.step.Err != nil {
				return false
			}
			s.finish(l.step, s.remove(ctx, p, l))
			if l.step.Done {
				progress, madeWay = true, madeWay || l.step.precedesSuccessor || p.madeRoom
			}
			return true
		})
	}
	return madeWay
}

// finish notes a step's outcome. After an error, nobody knows what AWS holds unless nothing was sent.
func (s *Stack) finish(step *Step, err error) {
	err = s.allowForLag(err)
	step.Done, step.Err = err == nil, err
	if err == nil {
		return
	}
	waiting, waits := errors.AsType[*Waiting](err)
	unsent := waits && waiting.Unsent
	notCarriedOut := unsent || ReasonOf(err) != AWSError
	if step.Op == Create && notCarriedOut {
		s.dropIntent(step)
	}
	if !unsent {
		step.sent = true
		s.Invalidate(step.Kind, s.Now())
	}
}

// write creates a resource if the step says so, and then updates whatever differs.
func (s *Stack) write(ctx context.Context, p *Plan, step *Step) error {
	n := step.node
	// References that were open when the plan was made have ids by now. The place that was arranged stays.
	arranged := n.want.spec
	if step.Op == Create {
		n.past = Record{Created: s.Now()}
	}
	n.want = s.resolveNode(n, p.ids)
	n.want.spec = resolve(arranged, p.ids)
	if step.Op == Create {
		if err := s.create(ctx, n); err != nil {
			return err
		}
		step.ID, p.ids[n.ref()] = n.have.ID, n.have.ID
		if n.have.State == Busy {
			return nil
		}
	}
	changes, err := s.differences(n)
	if err != nil {
		return err
	}
	changes, n.held = s.withoutPending(n, changes)
	if err := s.updateWithinFootprint(ctx, n, s.toApply(n, changes)); err != nil {
		return err
	}
	s.note(n, n.held == nil && !p.awaitsMove(n))
	return nil
}

func (s *Stack) create(ctx context.Context, n *node) error {
	made, err := n.driver.create(ctx, n.want.spec, Creation{Tags: n.want.tags, Token: s.token(n)})
	if err != nil {
		return err
	}
	if err := s.Desired.checkOwnership(n.driver.Traits.Proof, made, evidence{intended: true}); err != nil {
		return err
	}
	// AWS answers some creates with the resource that has the name already.
	if slices.Contains(s.Desired.Side.OtherIDs, made.ID) {
		return Refuse(Conflict, "%s has the name for as long as that side of the move exists", made.ID)
	}
	made.Name = n.Name
	n.have = &observed{Found: made}
	s.actual.put(n.driver.Name, made)
	s.noteCreated(n)
	return nil
}

// token follows from the stored intent, and changes with the request, since AWS refuses one token for two requests.
func (s *Stack) token(n *node) string {
	var intended time.Time
	i := s.intent(n.driver.Name, n.Name)
	if i >= 0 {
		intended = s.Records[i].Created
	}
	parts := []string{s.Desired.ClusterUID, s.Desired.Stack, string(n.ref()), fmt.Sprint(intended.UnixMicro()), Text(n.want.spec), Text(n.want.tags)}
	parts = append(parts, secretsIn(n.want.spec)...)
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(strings.Join(parts, symbol))))
}

// update writes the tags first, because IAM conditions may rest on them. A refusal to retag stops the rest only
// for a resource that is being adopted.
func (s *Stack) update(ctx context.Context, n *node, changes []Change) error {
	isTag := func(c Change) bool { return c.field == tagsField }
	fields := slices.DeleteFunc(slices.Clone(changes), isTag)
	tags := slices.DeleteFunc(changes, func(c Change) bool { return !isTag(c) })

	adopting := n.awaitsOurTags()
	tagErr := s.retag(ctx, n, tags)
	if adopting {
		if tagErr != nil {
			return tagErr
		}
		s.note(n, false).intendUpdate(n, tags)
		n.have.adopting = false
		if n.have.Borrowed && len(fields) > 0 {
			// What is about to be added has to be stored first, or it could not be taken off again.
			return &Waiting{After: time.Nanosecond, For: "its adoption to be recorded", Unsent: true}
		}
	}
	var fieldErr error
	if len(fields) > 0 {
		fieldErr = s.updateFields(ctx, n, fields)
	}
	if fieldErr == nil || IsWaiting(fieldErr) {
		return cmp.Or(tagErr, fieldErr)
	}
	return fieldErr
}

// updateFields notes what AWS has taken, which after an error is only what the kind has marked as [Update.Accepted].
func (s *Stack) updateFields(ctx context.Context, n *node, changes []Change) error {
	u := s.updateOf(n, changes)
	u.accepted, u.outputs = map[*field]bool{}, &n.have.Outputs
	err := n.driver.update(ctx, u)
	if err != nil {
		changes = slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !u.accepted[c.field] })
		s.noteApplied(n, changes)
	}
	r := s.record(n.driver.Name, n.have.ID)
	if r != nil {
		r.Outputs = n.have.Outputs
		for _, c := range changes {
			r.noteSent(n.want.digests, c.field)
		}
	}
	if len(changes) > 0 {
		s.noteUpdated(n, changes)
	}
	return err
}

func (s *Stack) retag(ctx context.Context, n *node, changes []Change) error {
	if len(changes) == 0 {
		return nil
	}
	set, remove := keyChanges(changes, tagsField, n.want.tags)
	mustMakeRoom := len(set) > 0 && len(remove) > 0 && countKeys(n.have.Tags, set) > mostTags
	if mustMakeRoom {
		// The kinds set tags before they remove any, which AWS would refuse.
		isSet := func(c Change) bool { return c.To != "" }
		if err := s.retag(ctx, n, slices.DeleteFunc(slices.Clone(changes), isSet)); err != nil {
			return err
		}
		return s.retag(ctx, n, slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !isSet(c) }))
	}
	if n.driver.Traits.RewritesTags {
		set, remove = keyChanges(slices.Concat(changes, s.unconfirmedTags(n, changes)), tagsField, n.want.tags)
	}
	if err := n.driver.retag(ctx, n.have.Found, set, remove); err != nil {
		return fmt.Errorf("tagging: %w", err)
	}
	s.noteUpdated(n, changes)
	return nil
}

// noteUpdated takes a resource to be as it was just written, which saves a read.
func (s *Stack) noteUpdated(n *node, changes []Change) {
	before, want := n.have.Found, s.target(n)
	n.have.Found = patched(before, want, changes)
	n.have.Spec = n.withLingeringKeys(n.have.Spec, before.Spec)
	s.actual.put(n.driver.Name, n.have.Found)
	s.noteWrites(n, before, changes)
	s.noteRecent(n.driver, before, want, changes)
}

func (s *Stack) reorder(ctx context.Context, step *Step) error {
	moves := make([]Pair[Spec], len(step.moves))
	for i, n := range step.moves {
		moves[i] = Pair[Spec]{Want: &n.want.spec, Have: &n.have.Found}
	}
	if err := step.driver.move(ctx, moves); err != nil {
		return err
	}
	for i, n := range step.moves {
		s.noteRecent(n.driver, n.have.Found, n.want, step.Changes[i:i+1])
		n.have.Found = patched(n.have.Found, n.want, step.Changes[i:i+1])
		s.actual.put(step.Kind, n.have.Found)
		if !n.pinned {
			s.note(n, n.inLine())
		}
	}
	return nil
}

// remove deletes or releases a leftover.
func (s *Stack) remove(ctx context.Context, p *Plan, l *leftover) error {
	if l.step.Op == Release {
		if err := s.release(ctx, l); err != nil {
			return err
		}
		l.gone = true
		s.forget(l.driver.Name, l.ID)
		// It still exists, and must be seen if it is wanted again.
		s.Invalidate(l.driver.Name, s.Now())
		return nil
	}
	// A second deletion could hit what somebody else has made under the name meanwhile.
	if s.justDeleted(l.driver, l.ID) {
		return s.awaitGone()
	}
	superseded := !s.Desired.Leaving[l.step.Member] && len(s.Desired.Resources) > 0
	err := l.driver.remove(ctx, Removal[Spec]{l.Found, superseded, s.Desired.Disposal, l.step.tell})
	record := s.record(l.driver.Name, l.ID)
	if record != nil && IsWaiting(err) {
		record.Deleting = true
	}
	if err != nil {
		return err
	}
	for _, o := range p.leftovers {
		if o == l || p.within(o, Ref(l.ID)) {
			o.gone = true
			s.forget(o.driver.Name, o.ID)
		}
	}
	s.watchDeletion(p, l)
	return nil
}

// release leaves a resource in AWS and takes our tags off, with which it would count as an orphan.
func (s *Stack) release(ctx context.Context, l *leftover) error {
	if len(l.step.Changes) > 0 {
		spec, changes := s.givenBack(l.Found)
		if err := l.driver.update(ctx, Update[Spec]{Found: l.Found, Want: spec, changes: changes}); err != nil {
			return err
		}
	}
	if l.driver.release != nil {
		if err := l.driver.release(ctx, l.Found); err != nil {
			return err
		}
	}
	keys := s.tagsToRelease(l)
	if l.driver.retag == nil || len(keys) == 0 {
		return nil
	}
	err := l.driver.retag(ctx, l.Found, nil, keys)
	if err == nil {
		s.noteTagsRemoved(l, keys)
	}
	// What holds data is never deleted as an orphan, so nothing need stop its release.
	if l.driver.Traits.HoldsData {
		return nil
	}
	return err
}

// tagsToRelease leaves a retained resource its owner tags, by which it can be adopted again, and a borrowed one none of ours.
func (s *Stack) tagsToRelease(l *leftover) []string {
	added := s.additionsTo(l.Found)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.Tags)), func(key string) bool {
		_, isOwnerTag := s.Desired.OwnerTags[key]
		switch {
		case key == ClusterUIDTag:
			return l.Tags[key] != s.Desired.ClusterUID
		case key == OriginTag, key == FootprintTag:
			return false
		case l.Borrowed:
			return !isOwnerTag && !slices.Contains(added, tagPath(key))
		}
		return true
	})
}
