package e2e

import (
	"testing"

	"github.com/moorline/moorline/test/harness"
)

// front is one way to ask for an ALB. The promises are shown for each by the same tests.
type front struct {
	source string
	// manifest puts an ALB named web, behind the fixture's web ACL, in front of a Service. The parts are
	// labels and moorline.dev annotations of the object at ref, written as for [harness.Ingress].
	manifest func(service string, parts ...string) string
	ref      string
	// others are the other objects of the manifest.
	others []string
}

var fronts = []front{{
	source: "ingress",
	ref:    "ingress/web",
	manifest: func(service string, parts ...string) string {
		return harness.Ingress("web", append(parts, "/>"+service, "wafv2-acl-arn=${WEB_ACL_ARN}")...)
	},
}}

func (f front) stack() string { return harness.Stack(f.source, "shop/web") }

// serve applies the manifest in front of an app named web, and returns its URL once that answers.
func (f front) serve(w *harness.World, parts ...string) string {
	w.Apply(harness.App("web", 2), f.manifest("web", parts...))
	url := "http://" + w.AwaitStack(f.stack(), "Ready").Status.Address + "/"
	w.AwaitStatus(url, "", 200)
	w.AwaitSettled(1)
	return url
}

func forEachFront(t *testing.T, test func(*testing.T, *harness.World, front)) {
	t.Parallel()
	for _, f := range fronts {
		t.Run(f.source, func(t *testing.T) { test(t, harness.New(t), f) })
	}
}
