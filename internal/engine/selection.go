package engine

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/source"
)

// Reasons for which a stack that this shard does not hold needs attention.
const (
	unclaimed         = "Unclaimed"
	overlappingScopes = "OverlappingScopes"
)

type unheld struct {
	reason string
	since  time.Time
	// told says that it has lasted too long to be a handover.
	told bool
}

// selection is how much of a stack is in this shard's scope.
type selection struct {
	// members are those that decide; inScope counts the selected ones.
	members []client.Object
	inScope int
	// ours says that the shard may hold the stack.
	ours bool
}

func (s Settings) selects(key source.Key, info source.Info, members []source.Membership) selection {
	var sel selection
	for _, m := range members {
		if !m.Auxiliary {
			sel.members = append(sel.members, m.Object)
			if s.Scope.HasObject(m.Object) {
				sel.inScope++
			}
		}
	}
	// Shared stacks and orphans go to whoever comes first.
	sel.ours = info.Shared || s.Scope.HasStack(key.String()) && (len(sel.members) == 0 || sel.inScope > 0)
	return sel
}

// standBy looks after a stack that this shard does not hold. It says when to
// look again.
func (e *Engine) standBy(r *reign, s *slot, stored *moorlinev1.Stack, sel selection) (time.Duration, error) {
	claim := stored.Status.Claim
	switch {
	case claim == nil && (len(sel.members) > 0 || stored.ResourceVersion != ""):
		return e.tellIfLasting(s, stored, sel, unclaimed, "No shard selects this object, so nothing is changed or repaired in AWS for it"), nil
	case e.claimLive(r, claim) && sel.ours && len(sel.members) > 0 && sel.inScope == len(sel.members):
		return e.tellIfLasting(s, stored, sel, overlappingScopes,
			fmt.Sprintf("Shards %q and %q both select this object; it stays with the first", claim.Scope, e.Scope)), nil
	}
	s.mu.Lock()
	s.unheld = unheld{}
	s.mu.Unlock()
	if claim == nil {
		return 0, nil
	}
	// A shard that is only restarting gets a while to come back.
	holder, vacantFor := e.Leases.Holder(claim.Lease)
	if holder != "" {
		return 0, nil
	}
	if vacantFor < e.LeaseDuration {
		return e.LeaseDuration - vacantFor, nil
	}
	if err := e.Leases.Refresh(r.ctx, e.Live, claim.Lease); err != nil || e.claimLive(r, claim) {
		return 0, err
	}
	e.setClaim(stored, nil)
	return 0, e.Kube.Update(r.ctx, stored)
}

func (e *Engine) tellIfLasting(s *slot, stored *moorlinev1.Stack, sel selection, reason, message string) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unheld.reason != reason {
		s.unheld = unheld{reason: reason, since: time.Now()}
	}
	if wait := e.LeaseDuration - time.Since(s.unheld.since); wait > 0 {
		return wait
	}
	if !s.unheld.told {
		s.unheld.told = true
		for _, obj := range sel.members {
			e.Events.Event(obj, corev1.EventTypeWarning, reason, message)
		}
		if stored.ResourceVersion != "" {
			e.Events.Event(stored, corev1.EventTypeWarning, reason, message)
		}
	}
	return 0
}
