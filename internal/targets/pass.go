package targets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/stack"
	"github.com/moorline/moorline/internal/targets/binding"
)

// pass is one look at one binding.
type pass struct {
	*Lane
	*memory
	Binding
	request request
	backend Backend
	traits  Traits
	// stored is the object as the API server has it.
	stored client.Object
	// again is when to look again even if nothing changes; zero means never.
	again time.Duration
	gone  bool
	// changedAt is when the endpoint change that this pass acts on was seen, if there is one.
	changedAt time.Time
}

// Reconcile brings one binding's targets in line.
func (l *Lane) Reconcile(ctx context.Context, r request) (reconcile.Result, error) {
	p := &pass{Lane: l, request: r, backend: l.Backends[r.Backend], traits: l.Backends[r.Backend].Traits()}
	err := p.run(ctx)
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		// The cache was behind, and its event may have come already.
		return reconcile.Result{RequeueAfter: l.PollPeriod / 10}, nil
	}
	if err != nil {
		return reconcile.Result{}, errors.New(awsclient.Message(err))
	}
	return reconcile.Result{RequeueAfter: p.again}, nil
}

func (p *pass) key() client.ObjectKey {
	return client.ObjectKey{Namespace: p.request.Namespace, Name: p.request.Name}
}

func (p *pass) after(d time.Duration) {
	d = max(d, time.Millisecond)
	p.again = min(cmp.Or(p.again, d), d)
}

func (p *pass) run(ctx context.Context) error {
	p.changedAt = p.takeChange(p.request)
	p.stored = p.traits.Object
	err := p.kube.Get(ctx, p.key(), p.stored)
	if apierrors.IsNotFound(err) || err == nil && p.stored.GetDeletionTimestamp() != nil && !controllerutil.ContainsFinalizer(p.stored, p.traits.Finalizer) {
		return p.openOrphanedGates(ctx)
	}
	if err != nil {
		return err
	}
	p.Binding = p.backend.View(p.stored.DeepCopyObject().(client.Object))
	// From here on, gaining the stack brings another pass.
	p.update(p.request, func(s *state) { s.stack = p.Stack })
	held, release, ok := p.Claims.Hold(ctx, p.Stack)
	if ok {
		defer release()
		// No notice comes when the predecessor stops.
		if ok = awsclient.CheckGate(held) == nil; !ok {
			p.after(p.PollPeriod)
		}
	}
	if !ok {
		p.update(p.request, func(s *state) { p.discard(p.request, s) })
		return nil
	}
	p.memory = p.recall(p.request, identity{p.Object.GetUID(), p.Stack, p.Group, p.Shared})

	if p.Object.GetDeletionTimestamp() != nil {
		err = p.retire(held)
	} else {
		err = p.serve(held)
	}
	if p.gone || held.Err() != nil || apierrors.IsConflict(err) {
		return err
	}
	return p.report(held, err)
}

// serve makes the targets, the gates and the needs of security groups follow the endpoints.
func (p *pass) serve(ctx context.Context) error {
	if err := p.open(ctx); err != nil {
		return err
	}
	if err := p.enlist(ctx); err != nil {
		return err
	}
	wanted, problem := p.endpoints(ctx)
	if problem != nil && stack.ReasonOf(problem) != reasonNoBackend {
		return problem
	}
	err := p.sync(ctx, wanted)
	if errors.Is(err, ErrNoGroup) {
		return p.lose()
	}
	p.planNetworking(ctx, wanted)
	if err != nil {
		return err
	}
	return cmp.Or(p.summarise(wanted), problem)
}

// open makes sure that the group is known and that this binding is the one to fill it.
func (p *pass) open(ctx context.Context) error {
	if p.group == nil {
		if p.refusal != nil && time.Since(p.refusedAt) < p.retryPeriod() {
			return p.refusal
		}
		group, err := p.backend.Open(awsclient.WithPriority(ctx, awsclient.Registration), p.Binding)
		if err != nil {
			if reasonOf(err) != stack.AWSError {
				p.refusal, p.refusedAt = err, time.Now()
			}
			return err
		}
		p.group, p.refusal = group, nil
	}
	// The flag goes up first, so that a rival's change during the contest is not missed.
	p.update(p.request, func(s *state) { s.contested = true })
	if err := p.backend.Contest(ctx, p.Binding, p.group.Info()); err != nil {
		p.roster = nil
		if p.Status.TargetGroupARN == p.group.Info().ARN {
			p.Status.TargetGroupARN, p.Status.Targets, p.Status.TargetsDigest = "", nil, ""
		}
		return err
	}
	p.update(p.request, func(s *state) { s.contested = false })
	if p.roster == nil {
		p.dropCheck()
		p.roster = newRoster(p.group, p.traits.BatchSize, p.retryPeriod())
		p.roster.loaded = p.group.Info().Empty
	}
	return nil
}

// lose forgets a group that turned out not to exist, and has its stack make another.
func (p *pass) lose() error {
	p.dropCheck()
	p.group, p.roster = nil, nil
	p.refusal, p.refusedAt = fmt.Errorf("%w: %s", ErrNoGroup, p.Status.TargetGroupARN), time.Now()
	p.Status.Targets, p.Status.TargetsDigest = nil, ""
	p.Claims.Recheck(p.Stack)
	return p.refusal
}

// enlist stores all that a later deregistration depends on, before the first target is registered.
func (p *pass) enlist(ctx context.Context) error {
	if err := p.leaveFormer(ctx, p.group.Info().ARN); err != nil {
		return err
	}
	p.Status.Stack, p.Status.TargetGroupARN = p.Stack.String(), p.group.Info().ARN
	if p.Status.TargetType = v1beta1.TargetTypeIP; p.group.Info().Instances {
		p.Status.TargetType = v1beta1.TargetTypeInstance
	}
	if err := p.saveStatus(ctx); err != nil {
		return err
	}
	if added := controllerutil.AddFinalizer(p.Object, p.traits.Finalizer); !binding.DropCheckpoints(p.Object) && !added {
		return nil
	}
	return p.save(ctx)
}

// sync does the writes, the deregistrations first and, where it can, ahead of any read.
func (p *pass) sync(ctx context.Context, wanted []Endpoint) error {
	defer p.metrics.count(p.traits.Name, p.roster, p.changedAt)
	if p.Shared {
		if err := p.loadLedger(ctx); err != nil {
			return err
		}
	}
	unwanted := p.unwanted(wanted)
	if err := p.roster.deregister(ctx, unwanted); err != nil {
		return err
	}
	// A failed read holds up only what cannot be done without it.
	health, readErr := p.read(ctx, wanted)
	if !p.roster.loaded {
		return readErr
	}
	if err := p.roster.deregister(ctx, unwanted); err != nil {
		return err
	}
	if err := p.writeLedger(ctx, wanted); err != nil {
		return err
	}
	if err := p.roster.register(ctx, p.limited(wanted)); err != nil {
		return err
	}
	if p.roster.registered > 0 {
		p.polled, p.pending = time.Now(), time.Now()
	}
	return cmp.Or(p.updateGates(ctx, wanted, health), readErr)
}

// unwanted returns the test for the targets that this binding should remove.
func (p *pass) unwanted(wanted []Endpoint) func(Target) bool {
	own := p.ownTargets()
	return func(t Target) bool {
		_, isWanted := slices.BinarySearchFunc(wanted, t, func(e Endpoint, t Target) int { return compareTargets(e.Target, t) })
		return !isWanted && (!p.Shared || own[t])
	}
}

// limited applies --max-targets-per-target-group, in favour of the targets that are registered already.
func (p *pass) limited(wanted []Endpoint) []Endpoint {
	if p.MaxTargets == 0 {
		return wanted
	}
	room := p.MaxTargets - len(p.roster.present)
	return slices.DeleteFunc(slices.Clone(wanted), func(e Endpoint) bool {
		if _, present := p.roster.present[e.Target]; present {
			return false
		}
		room--
		return room < 0
	})
}

// read brings the roster up to date if there is a reason to, and returns the targets' health if it read just now.
func (p *pass) read(ctx context.Context, wanted []Endpoint) (map[Target]Health, error) {
	if c := p.check; c != nil && c.finished() {
		written := p.roster.written
		p.dropCheck()
		if c.err != nil {
			return nil, c.err
		}
		p.checkWanted = false
		came, went := p.roster.merge(c.targets, written)
		p.reportDrift(slices.DeleteFunc(came, func(t Target) bool { return !p.unwanted(wanted)(t) }), went)
	}

	gated := slices.ContainsFunc(wanted, p.awaitsGate)
	// After a restart most bindings are as they were left, and their reads must not delay those that are not.
	unchanged := !p.roster.loaded && !gated && p.Status.TargetsDigest == digest(wanted)
	if unchanged && !p.Shared {
		p.roster.presume(wanted)
		p.checkWanted = true
	}
	if !p.roster.loaded && !unchanged || gated && time.Since(p.polled) >= p.pollInterval() {
		priority := awsclient.Foreground
		if !p.roster.loaded {
			priority = awsclient.Deregistration
			if p.Status.TargetsDigest == "" && len(wanted) > 0 {
				priority = awsclient.Registration
			}
			p.dropCheck()
			p.checkWanted = false
		}
		health, err := p.group.Targets(awsclient.WithPriority(ctx, priority))
		if err == nil {
			p.polled = time.Now()
			p.roster.merge(health, nil)
		}
		return health, err
	}
	if p.check == nil && (p.checkWanted || !p.roster.loaded) {
		p.check, p.roster.written = p.startCheck(p.request, p.group), map[Target]bool{}
	}
	return nil, nil
}

func (p *pass) dropCheck() {
	if p.check != nil {
		p.check.cancel()
		p.check = nil
	}
	if p.roster != nil {
		p.roster.written = nil
	}
}

func (p *pass) reportDrift(came, went []Target) {
	for how, targets := range map[string][]Target{"registered": came, "deregistered": went} {
		if len(targets) > 0 {
			p.metrics.drift.WithLabelValues(p.traits.Name).Add(float64(len(targets)))
			p.Events.Eventf(p.Object, corev1.EventTypeWarning, reasonDrift,
				"%d of the targets had been %s outside Moorline, which is being undone: %v", len(targets), how, targets[:min(len(targets), 10)])
		}
	}
}

func digest(wanted []Endpoint) string { return stack.Digest(fmt.Sprint(wanted)) }
