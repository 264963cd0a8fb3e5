package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/claim"
	"github.com/moorline/moorline/internal/kube"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/reconcile"
	"github.com/moorline/moorline/internal/source"
)

// conclude stores how the reconcile went, tells the objects, and lets go of those of which nothing is left. It
// reports whether the whole stack has ended.
func (r *run) conclude(ctx, awsCtx context.Context) (ended bool, err error) {
	r.confirmFinalizers(ctx)
	r.decision.NoteLingering(r.resources.Lingering())
	known := r.knownResources()
	known.Probe = func(kind, name string) (plan.Health, error) { return r.resources.Probe(awsCtx, kind, name) }
	known.Inspect = func(record plan.Record) (plan.Vitals, bool) { return r.resources.Inspect(ctx, record) }
	conclusion := r.decision.Conclude(r.stored(), r.last, known)
	splitScopes := r.listing.splitScopes()
	setClaimed(&conclusion.Status, splitScopes)
	r.announce(&conclusion, conclusion.News(r.said, r.asked.actor, splitScopes...))
	// A step that is done would keep all that its plan was made of in memory.
	r.last.Steps = slices.DeleteFunc(slices.Clone(r.last.Steps), func(step *plan.Step) bool { return step.Done })
	slog.Debug("Reconciled", "stack", r.listing.key, "notReady", conclusion.Ready.Reason, "message", conclusion.Ready.Message, "retryAt", r.retry.At)

	if r.isFormer() {
		return false, r.concludeFormerSide(ctx, conclusion)
	}
	if err := r.save(ctx, conclusion.Status); err != nil {
		return false, err
	}
	// The predecessor still writes the objects' status.
	if r.decision.Hold.Reason == source.PredecessorActive {
		return false, nil
	}
	reportErr := r.report(ctx, conclusion.Outcome)
	r.withState(r.listing.key, func(s *stackState) { s.readiness = readinessOf(conclusion.Outcome) })
	err = errors.Join(r.letGo(ctx, &conclusion, reportErr == nil), reportErr)
	if err == nil && conclusion.Ended {
		return true, nil
	}
	return false, errors.Join(r.save(ctx, conclusion.Status), err)
}

// concludeFormerSide only stores. The objects' status and their finalizers are the present side's.
func (r *run) concludeFormerSide(ctx context.Context, conclusion reconcile.Conclusion) error {
	if conclusion.Ended {
		return r.claim.Save(ctx, reconcile.WithoutSide(r.claim.Stored().Status, r.side))
	}
	for _, m := range conclusion.Gone {
		r.forget(&conclusion, m)
	}
	return r.save(ctx, conclusion.Status)
}

// forget drops the record of a member that is gone.
func (r *run) forget(conclusion *reconcile.Conclusion, m *reconcile.Member) {
	slog.Debug("Let go of a member, since all that it had is deleted or released", "stack", r.listing.key, "member", m.Name)
	conclusion.Status.Members = slices.DeleteFunc(conclusion.Status.Members, func(record moorlinev1.Member) bool { return reconcile.NameOf(record) == m.Name })
	r.membersLeft = true
}

// confirmFinalizers looks for the members that have just got theirs. The API server lets a deletion that is
// already under way ignore a new finalizer, and what we then made would be an orphan of our own making.
func (r *run) confirmFinalizers(ctx context.Context) {
	for _, m := range r.decision.Members {
		if !m.AwaitsConfirmation() {
			continue
		}
		// After an error, or if the object is gone, the next reconcile looks again.
		live, _ := r.listing.readLive(ctx, m.Record)
		if live != nil {
			m.Record.Unconfirmed = false
		}
	}
}

func setClaimed(status *moorlinev1.StackStatus, remarks []reconcile.Note) {
	claimed := metav1.Condition{Type: moorlinev1.StackClaimed, Status: metav1.ConditionTrue, Reason: claim.Claimed}
	for _, remark := range remarks {
		claimed.Reason, claimed.Message = remark.Reason, remark.Message
	}
	meta.SetStatusCondition(&status.Conditions, claimed)
}

// announce turns the news into events, metrics and log lines.
func (r *run) announce(conclusion *reconcile.Conclusion, news reconcile.News) {
	r.said, r.repeatAt = news.Said, news.RepeatAt
	for _, event := range news.Events {
		var about client.Object = r.claim.Stored()
		if event.For != nil {
			about = event.For.Member.Object
		}
		eventType := corev1.EventTypeNormal
		if event.Warning {
			eventType = corev1.EventTypeWarning
		}
		r.Events.Event(about, eventType, event.Reason, event.Message)
		if event.For == nil && event.Reason == conclusion.Ready.Reason {
			slog.Warn("Stack is not ready", "stack", r.listing.key, "reason", event.Reason, "message", event.Message)
		}
	}
	for _, kind := range news.DriftFound {
		r.metrics.driftFound.WithLabelValues(kind).Inc()
	}
	for _, kind := range news.DriftRepaired {
		r.metrics.driftRepaired.WithLabelValues(kind).Inc()
	}
	if news.Drift != "" {
		slog.Warn("Drift", "stack", r.listing.key, "message", news.Drift)
		conclusion.Status.LastDrift = &moorlinev1.Drift{Time: metav1.Now().Rfc3339Copy(), Message: news.Drift}
	}
}

// report has the source write the objects' status.
func (r *run) report(ctx context.Context, outcome source.Outcome) error {
	report := r.listing.src.Report
	if outcome.Translation.Report != nil {
		report = outcome.Translation.Report
	}
	if err := client.IgnoreNotFound(report(ctx, outcome)); err != nil {
		return fmt.Errorf("writing the status: %w", err)
	}
	return nil
}

// letGo removes the finalizers that are no longer needed, and the records of the members that are gone.
func (r *run) letGo(ctx context.Context, conclusion *reconcile.Conclusion, reported bool) error {
	var errs []error
	for _, m := range conclusion.Uninstalled {
		errs = append(errs, r.removeFinalizer(ctx, m))
	}
	for _, m := range conclusion.Gone {
		// An object that lives on must not keep a status that is no longer true.
		livesOn := m.Member.Object != nil && m.Member.Object.GetDeletionTimestamp() == nil
		if livesOn && !reported {
			continue
		}
		if err := r.removeFinalizer(ctx, m); err != nil {
			errs = append(errs, err)
			continue
		}
		r.forget(conclusion, m)
	}
	return errors.Join(errs...)
}

func (r *run) removeFinalizer(ctx context.Context, m *reconcile.Member) error {
	if !m.HasFinalizer() || r.decision.IsHeldElsewhere(m) {
		return nil
	}
	if err := kube.RemoveFinalizer(ctx, r.Kube, r.Uncached, m.Member.Object, m.Finalizer); err != nil {
		return fmt.Errorf("%s: %w", m.Name, err)
	}
	return nil
}
