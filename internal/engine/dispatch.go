package engine

// This file decides whether a stack is this shard's to reconcile, and what follows a reconcile that fails.

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrlreconcile "sigs.k8s.io/controller-runtime/pkg/reconcile"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/claim"
	"github.com/moorline/moorline/internal/kube"
	"github.com/moorline/moorline/internal/reconcile"
	"github.com/moorline/moorline/internal/source"
)

const (
	// atOnce is the delay of a reconcile that should follow without any.
	atOnce = time.Nanosecond
	// cacheDelay is how long the cache usually takes to catch up.
	cacheDelay = 50 * time.Millisecond
)

var errPanicked = errors.New("the controller has hit a bug, of which its log has the details")

// Reconcile is what each source's controller calls.
func (l *leader) Reconcile(ctx context.Context, key source.Key) (ctrlreconcile.Result, error) {
	start := time.Now()
	state, asked := l.takeRequest(key)
	// The error keeps this value if there is a panic, which the controller then recovers from.
	err := errPanicked
	defer func() {
		if err != nil && !isOvertaken(err) && l.ctx.Err() == nil {
			l.reportFailure(key, state, err)
		}
		l.finishRequest(key, asked, err == nil)
		l.metrics.passes.WithLabelValues(key.Source).Observe(time.Since(start).Seconds())
	}()

	result := ctrlreconcile.Result{Priority: new(normalPriority)}
	result.RequeueAfter, err = l.dispatch(ctx, key, state, asked)
	switch {
	case err == nil, l.ctx.Err() != nil:
		state.staleReads = 0
		return result, nil
	case isOvertaken(err):
		slog.Debug("Starting over, since something has changed meanwhile", "stack", key, "cause", err)
		_, longest := l.BackoffRange()
		result.RequeueAfter = min(cacheDelay<<min(state.staleReads, 16), longest)
		state.staleReads++
		return result, nil
	}
	return ctrlreconcile.Result{Priority: result.Priority}, err
}

// isOvertaken reports whether an error only means that the work has to be done again from newer facts.
func isOvertaken(err error) bool { return kube.IsStale(err) || errors.Is(err, claim.ErrLost) }

// dispatch takes, keeps or gives up a stack's claim, and reconciles the stack if it is ours. It returns when to come back.
func (l *leader) dispatch(ctx context.Context, key source.Key, state *stackState, asked request) (time.Duration, error) {
	if err := l.claims.DropIfLost(ctx, key); err != nil {
		return 0, err
	}
	held := l.claims.Held(key)
	stored, err := l.stackOf(ctx, key, held)
	if err != nil {
		return 0, err
	}
	stack, err := l.list(ctx, l.source(key.Source), key, stored)
	if err != nil {
		return 0, err
	}
	selected := stack.selection()
	state.listed = selected.members
	switch {
	case held != nil && selected.ours:
		return l.reconcileClaimed(ctx, stack, state, held, asked)
	case !selected.ours && l.claims.OfThisShard(stored.Status.Claim):
		return 0, l.claims.Release(ctx, key)
	case !selected.ours, l.claims.HeldByAnother(stored.Status.Claim):
		return l.standBy(ctx, stack, selected)
	}

	needed, err := stack.needsStack(ctx, asked.surveyed, selected)
	if !needed || err != nil {
		l.withState(key, func(s *stackState) { s.unheld = unheld{} })
		return 0, err
	}
	held, err = l.claims.Acquire(ctx, key)
	if held == nil {
		return l.LeaseDuration / 4, err
	}
	// Which objects are involved depends on the Stack, which the cache may not have had yet.
	stack, err = l.list(ctx, stack.src, key, held.Stored())
	if err != nil {
		return 0, err
	}
	return l.reconcileClaimed(ctx, stack, state, held, asked)
}

// stackOf returns a Stack as we last wrote it or, without a claim, as the cache has it.
func (l *leader) stackOf(ctx context.Context, key source.Key, held *claim.Claim) (*moorlinev1.Stack, error) {
	if held != nil {
		return held.Stored(), nil
	}
	return claim.Load(ctx, l.Kube, key)
}

// needsStack reports whether there is anything to claim.
func (s *listing) needsStack(ctx context.Context, surveyed bool, selected selection) (bool, error) {
	exists, shared := s.stored.ResourceVersion != "", s.info.Shape == source.Shared
	nobodyAsks := len(selected.members) == 0 && !shared && !surveyed
	switch {
	case nobodyAsks && !exists:
		return false, nil
	case nobodyAsks:
		// The cache still shows the Stack for a moment after a stack has ended.
		live, err := claim.Load(ctx, s.Uncached, s.key)
		return err == nil && live.ResourceVersion != "", err
	case exists, surveyed:
		return true, nil
	}
	facts, err := s.facts(ctx, nil)
	if err != nil {
		return false, err
	}
	decision := reconcile.Decide(facts)
	if shared {
		s.translate(ctx, decision, &translator{provider: s.cachedProvider})
		return !decision.Ending(), nil
	}
	// The cache still shows the finalizer for a moment after a stack has ended.
	return true, s.confirm(ctx, decision.Departures())
}

// reconcileClaimed runs a reconcile under a claim, and deletes the Stack of a stack that has ended.
func (l *leader) reconcileClaimed(ctx context.Context, stack *listing, state *stackState, held *claim.Claim, asked request) (time.Duration, error) {
	wasOutOfReach := held.Summary().OutOfReach
	r, wake, ended, err := l.reconcileSides(ctx, stack, state, held, asked)
	switch {
	case held.Err() != nil:
		return 0, claim.ErrLost
	case err != nil:
		return 0, err
	case ended:
		return wake, l.end(ctx, r)
	}
	if wasOutOfReach && !held.Summary().OutOfReach {
		l.notify(stack.key)
	}
	return wake, nil
}

func (l *leader) end(ctx context.Context, r *run) error {
	// What a predecessor made may have been the last user of a shared stack, without any Stack saying so.
	if r.decision.Desired.Inherited && len(r.claim.Stored().Status.Needs) == 0 {
		for _, shared := range r.listing.info.Uses {
			l.enqueue(shared, func(q *request) { q.surveyed = true })
		}
	}
	slog.Debug("Deleting the Stack, since nothing is left of it", "stack", r.listing.key)
	return l.claims.End(ctx, r.claim)
}

// failureTimeout bounds the attempt to say in the Stack that a reconcile has failed.
const failureTimeout = 10 * time.Second

// reportFailure shows a reconcile that could not finish on the stack's objects and, if it is ours, on its Stack.
func (l *leader) reportFailure(key source.Key, state *stackState, failure error) {
	ctx, cancel := context.WithTimeout(l.ctx, failureTimeout)
	defer cancel()
	held := l.claims.Held(key)
	stored, err := l.stackOf(ctx, key, held)
	if err != nil {
		return
	}
	message := reconcile.Clip(fmt.Sprintf("this is tried again, and what is live is kept meanwhile: %v", failure))
	for _, obj := range state.listed {
		l.Events.Event(obj, corev1.EventTypeWarning, source.ReconcileFailed, message)
	}
	if state.listed == nil {
		// The source could not list the objects, so the record has to name them.
		for _, m := range stored.Status.Members {
			obj := &corev1.ObjectReference{APIVersion: m.APIVersion, Kind: m.Kind, Namespace: m.Namespace, Name: m.Name, UID: m.UID}
			l.Events.Event(obj, corev1.EventTypeWarning, source.ReconcileFailed, message)
		}
	}
	if held == nil {
		return
	}
	status := *stored.Status.DeepCopy()
	reconcile.SetReady(&status, reconcile.Condition{Reason: source.ReconcileFailed, Message: message}, metav1.Now())
	if err := held.Save(ctx, status); err != nil {
		slog.Debug("Cannot note a failure in the Stack", "stack", key, "error", err)
	}
}
