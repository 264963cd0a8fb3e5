package e2e

// These tests are of the room that members share: quotas, and their Stack.

import (
	"fmt"
	"strings"
	"testing"
	"time"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// leaveRefusalsToAWS denies the reads by which the controller foresees a refusal, as the predecessor's IAM policy does.
func leaveRefusalsToAWS(w *harness.World) {
	for _, operation := range []string{"DescribeAccountLimits", "GetServiceQuota", "DescribeManagedPrefixLists"} {
		w.Sim.Inject(awssim.Fault{Match: awssim.Filter{Operation: operation}, Code: awssim.Denied})
	}
}

func paths(host string, count int) (parts []string) {
	for i := range count {
		parts = append(parts, fmt.Sprintf("%s/p%d>web", host, i))
	}
	return parts
}

func ranges(count int) (cidrs []string) {
	for i := range count {
		cidrs = append(cidrs, fmt.Sprintf("198.51.100.%d/32", i))
	}
	return cidrs
}

func TestMemberThatDoesNotFitIsRefusedAsAWhole(t *testing.T) {
	if !harness.HasOwnPolicy() {
		t.Skip("the predecessor's policy does not allow reading quotas")
	}
	f := newFlats(t)
	since := time.Now()
	f.Apply(f.theirs(`listen-ports=[{"HTTP": 8080}]`, "inbound-cidrs="+strings.Join(ranges(70), ",")))
	f.AwaitEvent(f.theirRef(), "Warning", "71 inbound rules", "11 more than the quota of 60")
	f.Apply(f.theirs(paths("news.example.com", 119)...))
	f.AwaitEvent(f.theirRef(), "Warning", "121 rules", "21 more than the quota of 100", "Ingress shop/flats has 1")
	f.AwaitStack(f.stack(), "QuotaExceeded")
	expectNoWrites(t, f.World, since)
	f.Apply(f.ours("shop.example.com/new>web"))
	f.await(insider, "shop.example.com/new", harness.Namespace)
	f.expectNoWarning()

	f.Sim.SetQuotas(awssim.Quotas{RulesPerLoadBalancer: 122})
	f.await(insider, "news.example.com/p118", blog)
	f.Apply(f.ours("shop.example.com/new>web", "shop.example.com/newer>web"))
	f.AwaitEvent("ingress/flats", "Warning", "1 more than the quota of 122", "Ingress blog/flats has 120")
}

func TestLargeMembersDoNotFreezeTheirGroup(t *testing.T) {
	f := newFlats(t)
	page := `actions.page={"type": "fixed-response", "fixedResponseConfig": {"statusCode": "200", "messageBody": "` + strings.Repeat("<p>text</p>", 22000) + `"}}`
	for i := range 7 {
		f.Apply(f.member(blog, fmt.Sprint("large", i), page, fmt.Sprintf("blog.example.com/%d>web", i)))
	}
	f.await(insider, "blog.example.com/6", blog)
	f.AwaitEvent("ingress/blog/large6", "Warning", "actions.page has no effect")
	f.Apply(f.member(blog, "huge", "conditions.unused="+strings.Repeat("<", 60000), "blog.example.com/huge>web"))
	f.AwaitEvent("ingress/blog/huge", "Warning", "that a Stack has room for")
	f.Apply(f.ours("shop.example.com/new>web"))
	f.await(insider, "shop.example.com/new", harness.Namespace)
	if size := storedSize(f.World, f.stack()); size > 40<<10 {
		t.Errorf("the Stack takes %d bytes", size)
	}
}

func storedSize(w *harness.World, ref string) int {
	text, err := w.Backup(ref).MarshalJSON()
	w.Must(err)
	return len(text)
}

// awaitReadyMembers waits until so many Ingresses are ready and have their address. No single wait is long enough for a
// large group, so each ends once the controller has made a few more writes, to AWS or to Kubernetes.
func awaitReadyMembers(w *harness.World, c *harness.Controller, members int) {
	const step, mostForEach = 50, 30
	var toKubernetes writeCounter
	c.Intercept(toKubernetes.hook)
	defer c.Intercept(nil)
	ready, writes := 0, 0
	for ready < members {
		if writes > mostForEach*members {
			w.T().Fatalf("%d members are ready after more than %d writes for each", ready, mostForEach)
		}
		goal := writes + step
		w.Eventually("more is written", func() error {
			before := writes
			writes = len(w.Calls(awssim.Filter{Writes: true})) + toKubernetes.to("")
			// Listing so many Ingresses is slow, so it is left for when the controller pauses.
			if writes == before {
				ready = countReadyIngresses(w)
			}
			if ready < members && writes < goal {
				return fmt.Errorf("%d members are ready after %d writes", ready, writes)
			}
			return nil
		})
	}
	w.T().Logf("%d members are ready after %d writes", members, writes)
}

func countReadyIngresses(w *harness.World) (ready int) {
	var all networkingv1.IngressList
	w.Must(w.Kube.List(w.Ctx, &all))
	for _, ing := range all.Items {
		saysReady := meta.IsStatusConditionTrue(moorlinev1.AnnotatedStatus(&ing).Conditions, moorlinev1.ReadyCondition)
		if saysReady && len(ing.Status.LoadBalancer.Ingress) > 0 {
			ready++
		}
	}
	return ready
}

// TestLargeGroupWorks has a Service, and so a target group, a binding and a rule, for each member.
func TestLargeGroupWorks(t *testing.T) {
	members := sized(150, 1000)
	f := &flats{World: harness.New(t), group: "flats"}
	f.Sim.SetQuotas(awssim.Quotas{RulesPerLoadBalancer: 2000, TargetGroupsPerLoadBalancer: 2000, Targets: 2000})
	addNeighbour(f.World)
	for i := range members - 1 {
		f.Apply(f.member(blog, fmt.Sprint("member-", i), fmt.Sprintf("team-%d.example.com/>web", i)))
	}
	c := f.StartController()
	f.Apply(f.ours())
	awaitReadyMembers(f.World, c, members)
	f.AwaitSettled(3)
	f.url = "http://" + f.AwaitAddress("ingress/flats")
	c.Restart()
	f.Apply(f.ours("shop.example.com/new>web"), f.member(blog, "member-7", "scheme=nonsense", "team-7.example.com/>web"))
	f.await(insider, "shop.example.com/new", harness.Namespace)
	f.AwaitStack(f.stack(), "InvalidInput", "member-7")
	f.Must(f.answers(insider, "team-7.example.com/", blog))

	size := storedSize(f.World, f.stack())
	t.Logf("the Stack of %d members takes %d KiB", members, size>>10)
	if size > members*600 {
		t.Errorf("that is more than 600 bytes for each")
	}
}
