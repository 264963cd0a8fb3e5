package engine

import (
	"context"
	"errors"
	"log/slog"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/source"
)

// atOnce is the delay of a pass that should follow without any.
const atOnce = time.Nanosecond

// run takes a stack's turn: it settles the claim, makes a pass and books the next.
func (e *Engine) run(r *reign, key source.Key) { e.runAt(r, key, awsclient.Foreground) }

func (e *Engine) runAt(r *reign, key source.Key, priority awsclient.Priority) {
	s := r.slot(key)
	s.turn.Lock()
	defer s.turn.Unlock()
	s.mu.Lock()
	asked, dropped := s.request, s.dropped
	s.request = request{}
	s.mu.Unlock()
	if dropped {
		r.queue.Add(key)
		return
	}

	start := time.Now()
	next, err := e.turn(r, s, asked, priority)
	e.metrics.passes.WithLabelValues(key.Source).Observe(time.Since(start).Seconds())
	if err != nil && r.ctx.Err() == nil {
		// What was asked has not been done.
		r.ask(key, func(q *request) {
			q.since, q.survey = later(q.since, asked.since), q.survey || asked.survey
			for kind, since := range asked.doubts {
				q.doubt(kind, since)
			}
		})
		next = e.PollPeriod
		if errors.Is(err, errCacheBehind) || errors.Is(err, errClaimLost) || apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) {
			next = min(next, 100*time.Millisecond)
		} else {
			slog.Error("Pass failed", "stack", key, "error", err)
		}
	}
	if next > 0 {
		r.queue.AddWithOpts(priorityqueue.AddOpts{After: next}, key)
	}
	r.tidy(s)
}

func (e *Engine) turn(r *reign, s *slot, asked request, priority awsclient.Priority) (next time.Duration, err error) {
	if t := s.held(); t != nil && t.ctx.Err() != nil {
		e.drain(s, context.Cause(t.ctx))
	}
	a, err := e.begin(r, s)
	if err != nil {
		return 0, err
	}
	sel := a.selection()
	if claim := a.stored.Status.Claim; !sel.ours && claim != nil && claim.Lease == r.Lease {
		return 0, e.release(r, s)
	}
	if s.held() == nil {
		if !sel.ours || e.claimLive(r, a.stored.Status.Claim) {
			return e.standBy(r, s, a.stored, sel)
		}
		if needed, err := a.needsStack(r.ctx, asked, sel); !needed || err != nil {
			s.mu.Lock()
			s.unheld = unheld{}
			s.mu.Unlock()
			return 0, err
		}
		if t, err := e.acquire(r, s, false); t == nil {
			return e.LeaseDuration / 4, err
		}
		if a, err = e.begin(r, s); err != nil {
			return 0, err
		}
	}
	t, done := s.use()
	if t == nil {
		return atOnce, nil
	}
	p := &pass{Engine: e, assessment: a, slot: s, tenure: t, asked: asked, selection: sel}
	ctx := t.ctx
	if priority == awsclient.Background && !asked.urgent {
		ctx = s.inBackground(ctx)
	}
	ended, err := p.run(ctx)
	if err != nil && t.ctx.Err() != nil {
		err = errClaimLost
	}
	done()
	if ended && err == nil {
		err = e.end(r, s, t)
		if a.desired.Inherited && len(t.stored.Status.Needs) == 0 {
			for _, key := range a.info.Uses {
				e.enqueue(key, func(q *request) { q.survey = true })
			}
		}
	}
	return p.wake, err
}

// begin reads a stack's objects and its Stack.
func (e *Engine) begin(r *reign, s *slot) (*assessment, error) {
	src := e.sources[s.key.Source]
	a := &assessment{Settings: e.Settings, src: src, info: src.Info(), key: s.key}
	a.shared = func(ctx context.Context, key source.Key) (*moorlinev1.Stack, error) { return load(ctx, e.Kube, key) }
	var err error
	if t := s.held(); t != nil {
		a.stored, a.records, a.barred = t.stored, t.work.Records, t.barred
	} else if a.stored, err = load(r.ctx, e.Kube, s.key); err != nil {
		return nil, err
	}
	return a, a.gather(r.ctx)
}

func (a *assessment) gather(ctx context.Context) (err error) {
	a.group, err = a.src.Members(ctx, a.key.ID)
	a.group.Members = involved(a.group.Members, a.stored)
	return err
}

func (a *assessment) selection() selection {
	var members []source.Membership
	for _, m := range a.group.Members {
		members = append(members, m.Membership)
	}
	return a.selects(a.key, a.info, members)
}

// needsStack reports whether there is anything to claim.
func (a *assessment) needsStack(ctx context.Context, asked request, sel selection) (bool, error) {
	switch {
	case a.stored.ResourceVersion != "" && !asked.survey && !a.info.Shared && len(sel.members) == 0:
		// The cache still shows the Stack for a moment after a stack has ended.
		live, err := load(ctx, a.Live, a.key)
		return live.ResourceVersion != "", err
	case a.stored.ResourceVersion != "" || asked.survey:
		return true, nil
	case a.info.Shared:
		err := a.assess(ctx)
		return !a.ending(), err
	case len(sel.members) == 0:
		return false, nil
	}
	// The cache still shows the finalizer for a moment after a stack has ended.
	if err := a.muster(ctx); err != nil {
		return false, err
	}
	return true, a.confirm(ctx, func(m *member) bool { return m.standing == leaving })
}

// end deletes the Stack of a stack of which nothing is left.
func (e *Engine) end(r *reign, s *slot, t *tenure) error {
	s.claiming.Lock()
	defer s.claiming.Unlock()
	e.drainClaiming(s, awsclient.ErrHandover)
	return e.erase(r.ctx, t)
}
