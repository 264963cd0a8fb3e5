package targets

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/source"
)

// state is how events and notices reach a binding. The lane's mutex guards it.
type state struct {
	stack source.Key
	// contested and needsNodes say which other objects the last pass depended on.
	contested, needsNodes bool
	// stale says that the memory cannot be trusted, and checkDue that a deep check has begun.
	stale, checkDue bool
	memory          *memory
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
func (l *Lane) recall(r request, id identity) *memory {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := l.states[r]
	if s == nil {
		s = &state{}
		l.states[r] = s
	}
	if s.memory == nil || s.stale || s.memory.identity != id {
		l.discard(r, s.memory)
		*s = state{stack: id.stack, memory: &memory{identity: id}}
	}
	s.memory.checkWanted = s.memory.checkWanted || s.checkDue
	s.checkDue = false
	return s.memory
}

func (l *Lane) update(r request, change func(*state)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(l.states[r])
}

func (l *Lane) forget(r request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if s := l.states[r]; s != nil {
		l.discard(r, s.memory)
		delete(l.states, r)
	}
}

func (l *Lane) discard(r request, m *memory) {
	if m != nil && m.check != nil {
		m.check.cancel()
	}
	l.metrics.targets.DeletePartialMatch(l.labels(r))
}

func (l *Lane) notice(key source.Key, notice source.Notice) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for r, s := range l.states {
		if s.stack == key {
			s.stale = s.stale || notice != source.Checking
			s.checkDue = notice == source.Checking
			l.queue.Add(r)
		}
	}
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
		c.targets, c.err = group.Targets(ctx)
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
