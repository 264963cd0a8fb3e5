// Package shield holds the kind that puts a load balancer under Shield Advanced.
// Of the internal packages it imports only stack and aws/client.
package shield

import "github.com/moorline/moorline/internal/stack"

// Protection says whether Shield Advanced protects an ALB. A stack without one
// leaves any protection in place.
type Protection struct {
	LoadBalancer stack.Ref `stack:"parent"`
	// Enabled false removes only a protection that has our name or a predecessor's.
	Enabled bool
}

// Kind implements stack.Spec.
func (Protection) Kind() string { return "shield.Protection" }
