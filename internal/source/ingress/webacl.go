package ingress

import (
	"slices"

	"github.com/moorline/moorline/internal/annotation"
	"github.com/moorline/moorline/internal/aws/wafv2"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/stack"
)

// abandonedACL warns that removing the annotation has left our web ACL attached,
// which is rarely what was meant.
func abandonedACL(records []stack.Record, t source.Translation) []source.Warning {
	kind := wafv2.Association{}.Kind()
	// An association that asked for none has applied nothing but its load balancer.
	if !slices.ContainsFunc(records, func(r stack.Record) bool { return r.Kind == kind && len(r.Applied) > 1 }) ||
		slices.ContainsFunc(t.Resources, func(r stack.Resource) bool { return r.Spec.Kind() == kind }) {
		return nil
	}
	return []source.Warning{{
		Reason:  "WebACLLeftAttached",
		Message: "no annotation names a web ACL any more, so the one attached stays; to detach it, set " + annotation.WebACLARN.Name() + " to none",
	}}
}
