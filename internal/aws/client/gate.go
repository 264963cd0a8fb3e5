package client

import (
	"context"
	"errors"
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
