package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// forEachEdit runs a test for each subject, once its edited version is in force. want is AWS as that version has left it.
func forEachEdit(t *testing.T, test func(t *testing.T, w *trial, c *harness.Controller, s subject, want []string)) {
	t.Parallel()
	for _, s := range subjects[:sized(1, len(subjects))] {
		t.Run(cmp.Or(s.name, s.source), func(t *testing.T) {
			w := newTrial(t, s)
			w.watched = s
			c := w.StartController(append([]string{"--drain-period=50ms", "--poll-period=100ms", withAccelerators}, s.flags...)...)
			w.Apply(s.versions[1])
			test(t, w, c, s, w.reference())
		})
	}
}

func TestEditIsAppliedInFullIfItsStackIsDeletedMeanwhile(t *testing.T) {
	forEachEdit(t, func(t *testing.T, w *trial, c *harness.Controller, s subject, want []string) {
		// The edit is made again and again, with the Stacks deleted ahead of its first write to one, then its second, and so on.
		for nth, struck := int64(1), true; struck; nth++ {
			w.Apply(s.versions[0])
			w.reference()
			var writes atomic.Int64
			c.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
				isWrite := r.Method == http.MethodPut && strings.Contains(r.URL.Path, "/stacks/")
				if isWrite && writes.Add(1) == nth {
					if err := w.Kube.DeleteAllOf(w.Ctx, &moorlinev1.Stack{}); err != nil {
						t.Error(err)
					}
				}
				next.ServeHTTP(rw, r)
			})
			w.Apply(s.versions[1])
			w.awaitState(fmt.Sprintf("AWS is as edited, with the Stacks deleted at write %d", nth), want, func() {})
			w.AwaitSettled(1)
			c.Intercept(nil)
			struck = writes.Load() >= nth
			if nth == 1 && !struck {
				t.Fatal("the edit wrote no Stack")
			}
		}
	})
}

// whileDown deletes the Stacks and makes an edit while no controller runs.
func whileDown(w *harness.World, c *harness.Controller, edit func()) {
	c.Stop()
	w.Must(w.Kube.DeleteAllOf(w.Ctx, &moorlinev1.Stack{}))
	edit()
	c.Start()
}

func TestEditIsAppliedInFullIfItsStackIsLost(t *testing.T) {
	forEachEdit(t, func(_ *testing.T, w *trial, c *harness.Controller, s subject, want []string) {
		w.Apply(s.versions[0])
		w.reference()
		whileDown(w.World, c, func() { w.Apply(s.versions[1]) })
		w.awaitState("AWS is as edited", want, func() {})
	})
}

func TestLostStackTellsOurAttributesAndTagsFromANeighbours(t *testing.T) {
	w := harness.New(t)
	c := w.StartController()
	w.Apply(harness.App("web", 1), harness.Ingress("web", "/>web", "tags=team=shop", "load-balancer-attributes=idle_timeout.timeout_seconds=99",
		"target-group-attributes=slow_start.duration_seconds=45", "listener-attributes.HTTP-80=routing.http.response.server.enabled=false"))
	awaitConfigured(w, "web", `"idle_timeout.timeout_seconds": "99"`, `"slow_start.duration_seconds": "45"`, `"routing.http.response.server.enabled": "false"`)
	w.AwaitSettled(1)
	stack := harness.Stack("ingress", "shop/web")
	balancer := w.ID(stack, "elbv2.LoadBalancer")
	_, err := w.ELB.AddTags(w.Ctx, &elb.AddTagsInput{ResourceArns: []string{balancer}, Tags: []elbtypes.Tag{{Key: new("cost"), Value: new("theirs")}}})
	w.Must(err)
	_, err = w.ELB.ModifyLoadBalancerAttributes(w.Ctx, &elb.ModifyLoadBalancerAttributesInput{
		LoadBalancerArn: &balancer, Attributes: []elbtypes.LoadBalancerAttribute{{Key: new("routing.http2.enabled"), Value: new("false")}},
	})
	w.Must(err)

	whileDown(w, c, func() { w.Apply(harness.Ingress("web", "/>web")) })
	awaitConfigured(w, "web", `"idle_timeout.timeout_seconds": "60"`, `"slow_start.duration_seconds": "0"`, `"routing.http.response.server.enabled": "true"`)
	w.AwaitStack(stack, "Ready")
	awaitConfigured(w, "web", `"routing.http2.enabled": "false"`)
	for id, r := range w.Sim.Snapshot() {
		if r.Tags["team"] != "" || r.Tags[plan.FootprintTag] != "" || (id == balancer) != (r.Tags["cost"] == "theirs") {
			t.Errorf("%s has the tags %v", id, r.Tags)
		}
	}
}

func TestRestoreOfAnOlderBackupTakesAwayWhatWasSetSince(t *testing.T) {
	w := harness.New(t)
	c := w.StartController()
	w.Apply(harness.App("web", 1), harness.Ingress("web", "/>web"))
	w.AwaitSettled(1)
	stack := harness.Stack("ingress", "shop/web")
	backup := w.AwaitStack(stack, "Ready")
	w.Apply(harness.Ingress("web", "/>web", "load-balancer-attributes=idle_timeout.timeout_seconds=99"))
	awaitConfigured(w, "web", `"idle_timeout.timeout_seconds": "99"`)
	w.AwaitSettled(1)

	c.Stop()
	restored := w.AwaitStack(stack, "Ready")
	restored.Spec, restored.Status = backup.Spec, backup.Status
	w.Must(w.Kube.Update(w.Ctx, restored))
	w.Apply(harness.Ingress("web", "/>web"))
	c.Start()
	awaitConfigured(w, "web", `"idle_timeout.timeout_seconds": "60"`)
}

func TestLostStackTakesAwayNothingThatAnInvalidMemberStates(t *testing.T) {
	f := newFlats(t)
	second := func(parts ...string) string {
		return f.member(harness.Namespace, "second", append(parts, "/second>web", "tags=team=shop", "load-balancer-attributes=idle_timeout.timeout_seconds=99")...)
	}
	f.Apply(second())
	f.await(insider, "shop.example.com/second", harness.Namespace)
	f.AwaitSettled(1)
	since := time.Now()
	whileDown(f.World, f.controller, func() { f.Apply(second("backend-protocol=SPDY")) })
	f.AwaitStack(f.stack(), "InvalidInput", "SPDY")
	f.AwaitQuiet(awssim.Filter{Writes: true}, 500*time.Millisecond)
	if writes := f.Calls(awssim.Filter{Writes: true, Since: since}); len(writes) > 0 {
		t.Errorf("want no write, got %v", writes)
	}
}

func TestLostStackOfAResourceWithoutTagsStillResetsItsFields(t *testing.T) {
	s := subscriptionSubject()
	w := newTrial(t, s)
	w.watched = s
	c := w.StartController()
	w.Apply(s.versions[0])
	w.estate.synced(s.ref)
	hasFilter := func() bool { return strings.Contains(strings.Join(w.state(), ""), "old-filter") }
	if !hasFilter() {
		t.Fatalf("the subscription has no filter: %v", w.state())
	}

	whileDown(w.World, c, func() { w.Patch(s.ref, `{"spec": {"filterPolicy": null}}`) })
	obj := w.estate.await(s.ref, ackv1.ResourceSynced)
	if footprint := obj.Metadata.Annotations[moorlinev1.FootprintAnnotation]; hasFilter() || footprint != "" {
		t.Errorf("the object has the footprint %q, and AWS has %v", footprint, w.state())
	}
}

func TestDeletedStackComesBackWithWhatOnlyItKnew(t *testing.T) {
	f := newFlats(t, "scheme=internet-facing")
	f.Apply(f.theirs())
	f.await(outsider, "blog.example.com/", blog)
	f.AwaitSettled(1)
	group, since := f.ID(f.stack(), "ec2.SecurityGroup"), time.Now()
	f.Apply(f.theirs("inbound-cidrs=192.0.2.0/24"))
	before := f.AwaitStack(f.stack(), "InvalidInput", "would replace")

	f.Delete(f.stack())
	harness.Await(f.World, f.stack(), "is back and claimed", func(s *moorlinev1.Stack) bool { return s.UID != before.UID && s.Status.Claim != nil })
	f.AwaitEvent(f.stack(), "Warning", "put back")
	expectNoWrites(t, f.World, since)

	t.Log("The refused edit stays refused, and the last good version goes on healing with no operator's help.")
	openSSH(f.World, group)
	f.controller.Restart(append(f.controller.Flags, quickChecks)...)
	awaitRules(f.World, group, "tcp 80-80 from 0.0.0.0/0")
	f.AwaitStack(f.stack(), "InvalidInput", "would replace")
}
