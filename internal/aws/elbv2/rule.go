package elbv2

import "github.com/moorline/moorline/internal/stack"

// Rule is a listener rule other than the default one. Its resource tag holds a
// position, so it never tells which rule this is: the conditions do.
type Rule struct {
	Listener stack.Ref `stack:"parent"`
	// Priority is, from a source, the wanted order on the listener, from 1.
	Priority   int32 `stack:"place"`
	Conditions stack.Set[Condition]
	Transforms stack.Set[Transform]
	Action     Action
	// ClientSecret belongs to Action.OIDC.
	ClientSecret stack.Secret
}

// Kind implements stack.Spec.
func (Rule) Kind() string { return "elbv2.Rule" }

// Key implements stack.Keyed.
func (r Rule) Key() string { return stack.Text(r.Conditions) }
