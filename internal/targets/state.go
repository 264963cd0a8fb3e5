package targets

import (
	"cmp"
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/source"
)

// state is how events and notices reach a binding. The lane's mutex guards it.
type state struct {
	stack source.Key
	// contested and needsNodes say which other objects the last pass depended on.
	contested, needsNodes bool
	// idle says that, when last read, nothing sent requests to the group.
	idle bool
	// retiring says that the binding is being deleted.
	retiring bool
	// stale says that the memory cannot be trusted, and checkDue that a deep check has begun.
	stale, checkDue bool
	memory          *memory
	// changedAt is when the oldest endpoint change that no pass has begun on was seen.
	changedAt time.Time
}

// memory is what the passes over one binding have learnt. Only the binding's worker touches it.
type memory struct {
	identity identity
	// missingSince is when a binding that pods' gates name was first seen not to exist.
	missingSince time.Time

	group  Group
	roster *roster
	// refusal is why the group could not be opened, and refusedAt when.
	refusal   error
	refusedAt time.Time

	check *check
	// checkWanted stays set until a check has succeeded.
	checkWanted bool
	// polled is when health was last read or a target registered, and pending when the latter last happened.
	polled, pending time.Time
	// needed holds when each security group rule was last needed; zero means that it still is.
	needed map[v1beta1.SecurityGroupRule]time.Time
	// mirrored is what the ConfigMap of a shared group holds.
	mirrored *string
}

// identity is what a memory is valid for.
type identity struct {
	uid    types.UID
	stack  source.Key
	group  string
	shared bool
}

// recall returns a binding's memory, which is empty if the binding is not what it was.
func (l *Lane) recall(r request, id identity) (m *memory) {
	l.update(r, func(s *state) {
		if s.memory == nil || s.stale || s.memory.identity != id {
			l.discard(r, s)
			s.memory = &memory{identity: id}
		}
		m = s.memory
		m.checkWanted, s.checkDue = m.checkWanted || s.checkDue, false
	})
	return m
}

func (l *Lane) update(r request, change func(*state)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.states[r] == nil {
		l.states[r] = &state{}
	}
	change(l.states[r])
}

// noteChange starts the clock for the bindings of an EndpointSlice.
func (l *Lane) noteChange(ctx context.Context, slice client.Object) []request {
	requests := l.ofSlice(ctx, slice)
	for _, r := range requests {
		l.update(r, func(s *state) { s.changedAt = cmp.Or(s.changedAt, time.Now()) })
	}
	return requests
}

func (l *Lane) takeChange(r request) (at time.Time) {
	l.update(r, func(s *state) { at, s.changedAt = s.changedAt, time.Time{} })
	return at
}

func (l *Lane) forget(r request) {
	l.update(r, func(s *state) {
		l.discard(r, s)
		delete(l.states, r)
	})
}

// discard drops all that is remembered of a binding, with its metrics. Only its worker calls it.
func (l *Lane) discard(r request, s *state) {
	if s.memory != nil {
		if s.memory.check != nil {
			s.memory.check.cancel()
		}
		l.metrics.targets.DeletePartialMatch(l.labels(r))
	}
	*s = state{stack: s.stack}
}

func (l *Lane) notice(key source.Key, notice source.Notice) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for r, s := range l.states {
		if s.stack == key {
			s.stale = s.stale || notice != source.Checking
			s.checkDue = notice == source.Checking
			l.addRoutine(r)
		}
	}
}

// addRoutine asks for a pass that comes after those for changes.
func (l *Lane) addRoutine(r request) {
	l.queue.AddWithOpts(priorityqueue.AddOpts{Priority: new(handler.LowPriority)}, r)
}

// check is a read of a group's targets at the lowest priority. It can wait long for the budget, so it runs beside
// the binding's worker, which must stay free for deregistrations.
type check struct {
	cancel  func()
	done    chan struct{}
	targets map[Target]Health
	err     error
}

func (l *Lane) startCheck(r request, group Group) *check {
	l.mu.Lock()
	ctx, cancel := context.WithCancel(awsclient.WithPriority(l.running, awsclient.Background))
	queue := l.queue
	l.mu.Unlock()
	c := &check{cancel: cancel, done: make(chan struct{})}
	go func() {
		defer cancel()
		if c.err = l.checking.Acquire(ctx, 1); c.err == nil {
			c.targets, c.err = group.Targets(ctx)
			l.checking.Release(1)
		}
		close(c.done)
		queue.Add(r)
	}()
	return c
}

func (c *check) finished() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}
