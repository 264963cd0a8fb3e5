package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// noChecks leaves only the calls that a change causes.
var noChecks = []string{"--sweep-period=0", "--sync-period=24h"}

// isPoll picks out the batched look at load balancers that are still provisioning.
func isPoll(c awssim.Call) bool {
	in, ok := c.Input.(*elb.DescribeLoadBalancersInput)
	return ok && len(in.LoadBalancerArns) > 0
}

// expectCalls fails the test if change, once all is quiet again, has cost more calls than most.
func expectCalls(t *testing.T, w *harness.World, what string, most int, change func()) {
	t.Helper()
	const quiet = 600 * time.Millisecond
	w.AwaitQuiet(awssim.Filter{}, quiet)
	since := time.Now()
	change()
	w.AwaitQuiet(awssim.Filter{}, quiet)
	var operations []string
	for _, c := range w.Calls(awssim.Filter{Since: since, Where: func(c awssim.Call) bool { return most == 0 || !isPoll(c) }}) {
		operations = append(operations, c.Operation)
	}
	t.Logf("%s: %d calls %v", what, len(operations), operations)
	if len(operations) > most {
		t.Errorf("%s took %d calls, want at most %d", what, len(operations), most)
	}
}

// withoutLag is for tests that count calls. How many a wait for AWS takes depends on the machine's speed.
func withoutLag(s *awssim.Settings) { s.Delays.Visibility = 0 }

func TestChangesCostFewCalls(t *testing.T) {
	w := harness.New(t, withoutLag)
	w.Apply(harness.App("web", 3), harness.App("api", 3))
	w.AwaitRollout("deployment/api")
	expectCalls(t, w, "starting with nothing to do, which asks for the account's id", 1, func() { w.StartController(noChecks...) })
	w.Apply(harness.Ingress("first", "/>web"))
	w.AwaitSettled(3)

	expectCalls(t, w, "one more Ingress", 9, func() {
		w.Apply(harness.Ingress("web", "shop.example.com/>api"))
		w.AwaitStatus("http://"+w.AwaitAddress("ingress/web"), "shop.example.com", 200)
	})
	expectCalls(t, w, "edits that change nothing", 0, func() {
		w.Apply(harness.Ingress("web", "shop.example.com/>api", "label:team=shop", "example.com/note=hello", "healthcheck-path=/"))
		w.Patch("service/api", `{"metadata":{"annotations":{"example.com/note":"hello"}}}`)
		// The warning shows that the edit has been seen.
		w.Patch("ingress/web", `{"metadata":{"annotations":{"alb.ingress.kubernetes.io/shceme":"internal"}}}`)
		w.AwaitEvent("ingress/web", "Warning", "shceme", "alb.ingress.kubernetes.io/scheme")
	})

	member := func(i int, more ...string) string {
		return harness.Ingress(fmt.Sprintf("member-%02d", i), append(more, "group.name=big", fmt.Sprintf("/m%d>web", i))...)
	}
	for i := range 20 {
		w.Apply(member(i))
	}
	url := "http://" + w.AwaitAddress("ingress/member-19")
	w.AwaitStatus(url+"/m19", "", 200)
	w.AwaitSettled(5)
	expectCalls(t, w, "a path added to the first of 20 members", 1, func() {
		w.Apply(member(0, "/new>web"))
		w.AwaitStatus(url+"/new", "", 200)
	})
}

// A listing by labels makes the API server go through every binding of the cluster.
func TestBindingsAreNeverListedPastTheCache(t *testing.T) {
	w := harness.New(t)
	controller := w.NewController("--sync-period=1s")
	controller.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasSuffix(r.URL.Path, "targetgroupbindings") && r.URL.Query().Has("labelSelector") {
			t.Errorf("the controller sent %s", r.URL)
		}
		next.ServeHTTP(rw, r)
	})
	controller.Start()
	w.Apply(harness.App("web", 1), harness.App("api", 1), harness.Ingress("web", "/>web"))
	url := "http://" + w.AwaitAddress("ingress/web")
	w.Apply(harness.Ingress("web", "/api>api"))
	w.AwaitStatus(url+"/", "", 404)
	w.AwaitSettled(3)
	w.Delete("ingress/web")
	w.AwaitNoStacks()
}

func TestCheckingAHundredALBsCostsFewCalls(t *testing.T) {
	const size = 100
	w := harness.New(t, manyBalancers, withoutLag, func(s *awssim.Settings) { s.MixedBatches = true })
	controller := w.StartController(noChecks...)
	w.Apply(harness.App("web", 1))
	for i := range size {
		w.Apply(harness.Ingress(fmt.Sprintf("web%d", i), "/>web"))
	}
	for i := range size {
		w.AwaitStack(harness.Stack("ingress", fmt.Sprintf("shop/web%d", i)), "Ready")
	}
	w.AwaitSettled(size + 2)
	controller.Stop()

	// A new leader checks everything, targets included, and with nothing cached.
	const period = 10 * time.Second
	controller.Flags = []string{"--sync-period=24h", fmt.Sprint("--sweep-period=", period)}
	isSweep := func(c awssim.Call) bool {
		in, ok := c.Input.(*elb.DescribeRulesInput)
		return ok && len(in.RuleArns) > 0
	}
	since := time.Now()
	controller.Start()
	for _, operation := range []string{"DescribeListeners", "DescribeRules", "DescribeTargetHealth"} {
		w.Eventually("every stack has had its "+operation, func() error {
			if n := len(w.Calls(awssim.Filter{Operation: operation, Since: since})); n < size {
				return fmt.Errorf("%d have", n)
			}
			return nil
		})
	}
	w.AwaitQuiet(awssim.Filter{}, time.Second)
	check, swept := len(w.Calls(awssim.Filter{Since: since})), time.Now()
	w.Eventually("a sweep has read every rule", func() error {
		if n := len(w.Calls(awssim.Filter{Since: swept, Where: isSweep})); n < size/20 {
			return fmt.Errorf("%d batches", n)
		}
		return nil
	})
	w.AwaitQuiet(awssim.Filter{}, time.Second)
	sweep := len(w.Calls(awssim.Filter{Since: swept}))
	t.Logf("a full check took %d calls, and a quick sweep %d", check, sweep)
	if check > 650 || sweep > 15 {
		t.Errorf("want at most 650 and 15")
	}
	reads := map[string][]awssim.Call{}
	for _, c := range w.Calls(awssim.Filter{Operation: "DescribeTargetHealth", Since: since}) {
		group := *c.Input.(*elb.DescribeTargetHealthInput).TargetGroupArn
		reads[group] = append(reads[group], c)
		if len(reads[group]) > 1 {
			t.Errorf("the targets of a group were read more than once: %v", reads[group])
		}
	}
	if len(reads) != size {
		t.Errorf("the targets of %d groups were read, of %d", len(reads), size)
	}
	expectNoWrites(t, w, since)
}
