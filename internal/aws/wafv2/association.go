// Package wafv2 holds the kind that attaches a web ACL to a load balancer. Of
// the internal packages it imports only stack and aws/client.
package wafv2

import "github.com/moorline/moorline/internal/stack"

// Association says which web ACL protects an ALB. A stack without one leaves
// whatever is attached in place.
type Association struct {
	LoadBalancer stack.Ref `stack:"parent,guard"`
	// WebACLARN is empty to have none attached.
	WebACLARN string
}

// Kind implements stack.Spec.
func (Association) Kind() string { return "wafv2.Association" }
