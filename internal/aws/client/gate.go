package client

import (
	"context"
	"errors"
	"time"
)

// Gate returns why AWS must not be written just now, or nil.
type Gate func() error

type gateKey struct{}

// WithGate returns a context in which writes are made while the gate is open.
// It is asked before every attempt of every write. Without one, as in
// `moorline plan`, nothing can be written.
func WithGate(ctx context.Context, gate Gate) context.Context {
	return context.WithValue(ctx, gateKey{}, gate)
}

// CheckGate asks the context's gate.
func CheckGate(ctx context.Context) error {
	if gate, ok := ctx.Value(gateKey{}).(Gate); ok {
		return gate()
	}
	return errors.New("this process holds no claim that lets it write")
}

// ErrHandover is the cause with which to cancel work that is passed on in good
// order. A write that is already in flight is then left to finish, because AWS
// might otherwise carry it out after the next owner has begun.
var ErrHandover = errors.New("the stack is being handed over")

// writeTimeout bounds one attempt at a write, and so a handover.
const writeTimeout = 30 * time.Second

// outlastHandover returns a context that any cancellation but ErrHandover ends.
func outlastHandover(ctx context.Context) (context.Context, func()) {
	write, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	stop := context.AfterFunc(ctx, func() {
		if !errors.Is(context.Cause(ctx), ErrHandover) {
			cancel()
		}
	})
	return write, func() {
		stop()
		cancel()
	}
}
