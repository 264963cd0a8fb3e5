package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	coordinationv1 "k8s.io/api/coordination/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

func protect(w *harness.World, arn string, on bool) {
	_, err := w.ELB.ModifyLoadBalancerAttributes(w.Ctx, &elb.ModifyLoadBalancerAttributesInput{LoadBalancerArn: &arn,
		Attributes: []elbtypes.LoadBalancerAttribute{{Key: aws.String("deletion_protection.enabled"), Value: aws.String(fmt.Sprint(on))}}})
	w.Must(err)
}

func TestProtectedLoadBalancerOutlastsEditsAndDeletion(t *testing.T) {
	w := harness.New(t)
	empty := w.Sim.Snapshot()
	w.StartController()
	url := ingress.serve(w)
	balancer := w.ID(ingress.stack(), "elbv2.LoadBalancer")
	protect(w, balancer, true)
	since, traffic := time.Now(), w.StartTraffic(url, "")

	w.Apply(ingress.manifest("web", "scheme=internal"))
	w.AwaitStack(ingress.stack(), "Blocked", "scheme", moorlinev1.AllowReplacementAnnotation)
	w.Apply(ingress.manifest("web", "scheme=internal", moorlinev1.AllowReplacementAnnotation+"=true"))
	w.AwaitStack(ingress.stack(), "Blocked", "protection")
	w.Apply(ingress.manifest("web"))
	w.AwaitStack(ingress.stack(), "Ready")
	w.Delete(ingress.ref)
	w.AwaitStack(ingress.stack(), "Blocked", "protection")
	traffic.ExpectNoFailure()
	expectNoWrites(t, w, since)

	protect(w, balancer, false)
	w.AwaitGone(ingress.ref)
	w.AwaitAWS(empty)
}

func TestApprovedReplacementIsCarriedOut(t *testing.T) {
	w := harness.New(t)
	w.StartController()
	ingress.serve(w)
	old := w.ID(ingress.stack(), "elbv2.LoadBalancer")
	w.Apply(ingress.manifest("web", "scheme=internal", moorlinev1.AllowReplacementAnnotation+"=True"))
	stack := harness.Await(w, ingress.stack(), "has an internal address", func(s *moorlinev1.Stack) bool {
		return s.Status.Applied != "" && len(s.Status.Address) > 9 && s.Status.Address[:9] == "internal-"
	})
	w.AwaitStatus("http://"+stack.Status.Address, "", 200)
	if ids := w.Sim.Snapshot().IDs("loadbalancer"); len(ids) != 1 || ids[0] == old {
		t.Errorf("load balancers = %v, want one other than %s", ids, old)
	}
}

func TestDeletedStacksAreRebuiltWithoutTouchingAWS(t *testing.T) {
	w := harness.New(t)
	empty := w.Sim.Snapshot()
	controller := w.StartController()
	traffic := w.StartTraffic(ingress.serve(w), "")
	since := time.Now()
	for _, stack := range w.Stacks() {
		w.LoseStack("stacks.moorline.dev/" + stack.Name)
	}
	w.AwaitSettled(3)
	for _, down := range []bool{false, true} {
		if down {
			controller.Stop()
		}
		w.Must(w.Kube.DeleteAllOf(w.Ctx, &moorlinev1.Stack{}))
		if down {
			controller.Start()
		}
		w.AwaitSettled(3)
	}
	traffic.ExpectNoFailure()
	expectNoWrites(t, w, since)

	// Even with the object and its Stacks deleted together, the finalizer leads to all of it.
	controller.Stop()
	w.Must(w.Kube.DeleteAllOf(w.Ctx, &moorlinev1.Stack{}))
	w.Delete(ingress.ref)
	controller.Start()
	w.AwaitGone(ingress.ref)
	w.AwaitAWS(empty)
}

func TestResourcesOfASameNamedClusterAreLeftAlone(t *testing.T) {
	w := harness.New(t)
	controller := w.StartController()
	url := ingress.serve(w)
	controller.Stop()

	// What the first cluster made stays in AWS, and this cluster becomes the second.
	w.Forget(ingress.ref)
	w.RetagCluster("another-cluster")
	theirs, since := w.Sim.Snapshot(), time.Now()
	controller.Start()
	w.Apply(ingress.manifest("web"))
	w.AwaitStack(ingress.stack(), "Conflict", "another-cluster", "adoption")
	w.AwaitEvent(ingress.ref, "Warning", "another cluster")
	w.Delete(ingress.ref)
	w.AwaitGone(ingress.ref, ingress.stack())
	expectNoWrites(t, w, since)
	w.AwaitAWS(theirs)

	w.Apply(ingress.manifest("web", moorlinev1.AdoptAnnotation+"=true"))
	harness.Await(w, ingress.stack(), "has adopted the load balancer", func(s *moorlinev1.Stack) bool { return "http://"+s.Status.Address+"/" == url })
	// The other cluster's backend security group stays its own, and this one makes another.
	w.AwaitStack(ingress.stack(), "Ready")
	w.AwaitStatus(url, "", 200)
}

func TestRetainedLoadBalancerKeepsServingAndIsNoOrphan(t *testing.T) {
	w := harness.New(t)
	w.StartController("--orphans=delete", "--orphan-grace-period=1ms", "--sync-period=300ms")
	url := ingress.serve(w, moorlinev1.DeletionPolicyAnnotation+"=Retain")
	traffic := w.StartTraffic(url, "")
	w.Delete(ingress.ref)
	w.AwaitGone(ingress.ref, ingress.stack())

	// Orphans are looked for only while their source is in use.
	w.Apply(harness.Ingress("other", "/>web"))
	w.AwaitStack(harness.Stack("ingress", "shop/other"), "Ready")
	awaitFullChecks(w)
	awaitFullChecks(w)
	w.AwaitStatus(url, "", 200)

	// Nor does the same manifest get it back unasked.
	w.Apply(ingress.manifest("web"))
	w.AwaitStack(ingress.stack(), "Conflict")
	w.Apply(ingress.manifest("web", moorlinev1.AdoptAnnotation+"=true"))
	w.AwaitStack(ingress.stack(), "Ready")
	traffic.ExpectNoFailure()
}

func TestOrphansAreReportedAndDeletedOnlyOnRequest(t *testing.T) {
	w := harness.New(t)
	empty := w.Sim.Snapshot()
	controller := w.StartController("--sync-period=500ms")
	w.Apply(harness.Ingress("unrecorded", "/>web"), harness.Ingress("kept", "/>web"))
	url := ingress.serve(w)
	w.AwaitSettled(5)
	controller.Stop()
	since, unrecorded := time.Now(), harness.Stack("ingress", "shop/unrecorded")
	for _, ref := range []string{ingress.ref, "ingress/unrecorded"} {
		w.Patch(ref, `{"metadata":{"finalizers":null}}`)
		w.Delete(ref)
	}
	w.Delete(unrecorded)
	certified := leaveCertificateOf(w, "shop/certified")

	controller.Start()
	w.AwaitStack(certified, "Orphaned")
	w.AwaitStack(ingress.stack(), "Orphaned", "Ingress shop/web")
	w.AwaitStack(unrecorded, "Orphaned")
	w.AwaitStatus(url, "", 200)
	expectNoWrites(t, w, since)
	w.Eventually("the orphans are counted", func() error {
		if got := controller.Metric("moorline_orphans"); got != 3 {
			return fmt.Errorf("got %v", got)
		}
		return nil
	})

	controller.Stop()
	controller.Flags = append(controller.Flags, "--orphans=delete", "--orphan-grace-period=1s")
	controller.Start()
	w.AwaitGone(ingress.stack(), unrecorded, certified)
	w.Delete("ingress/kept")
	w.AwaitAWS(empty)
}

func TestNothingIsWrittenWhileThePredecessorsLeaseIsLive(t *testing.T) {
	w := harness.New(t)
	lease := &coordinationv1.Lease{
		ObjectMeta: metav1.ObjectMeta{Namespace: harness.Namespace, Name: "aws-load-balancer-controller-leader"},
		Spec:       coordinationv1.LeaseSpec{HolderIdentity: new("old"), LeaseDurationSeconds: new(int32(600)), RenewTime: new(metav1.NowMicro())},
	}
	w.Must(w.Kube.Create(w.Ctx, lease))
	w.StartController()
	w.Apply(harness.App("web", 1), ingress.manifest("web"))
	w.AwaitStack(ingress.stack(), "PredecessorActive", "shop/aws-load-balancer-controller-leader")
	w.AwaitQuiet(awssim.Filter{Writes: true}, 500*time.Millisecond)
	expectNoWrites(t, w, time.Time{})
	if obj, err := harness.Get[networkingv1.Ingress](w, ingress.ref); err != nil || len(obj.Finalizers) > 0 {
		t.Errorf("the Ingress was touched: %v, %v", obj, err)
	}

	// The old controller does not release its Lease: it falls silent.
	lease.Spec.LeaseDurationSeconds, lease.Spec.RenewTime = new(int32(1)), new(metav1.NowMicro())
	w.Must(w.Kube.Update(w.Ctx, lease))
	w.AwaitStatus("http://"+w.AwaitAddress(ingress.ref), "", 200)
}

func TestLoadBalancerMadeElsewhereIsSharedAndLeftBehind(t *testing.T) {
	w := harness.New(t)
	l := lend(w, "terraform")
	startAllowingAdoption(w, "*")
	w.Apply(harness.App("web", 1), harness.Ingress("web", "/ours>web", moorlinev1.AdoptAnnotation+"=terraform"))
	l.awaitBorrowed("/ours")
	if got := "http://" + w.AwaitAddress(ingress.ref); got != l.url {
		t.Errorf("the address is %s, want %s", got, l.url)
	}

	l.giveBack(ingress.ref)
	w.Must(l.servesItsOwner())
	if groups := w.Sim.Snapshot().IDs("targetgroup"); len(groups) > 0 {
		t.Errorf("our target groups %v are left", groups)
	}
}

func TestWebACLIsDetachedOnlyOnRequest(t *testing.T) {
	w := harness.New(t)
	w.StartController("--sync-period=300ms")
	ingress.serve(w)
	balancer := w.ID(ingress.stack(), "elbv2.LoadBalancer")
	attached := func(want bool) func() error {
		return func() error {
			out, err := w.WAF.GetWebACLForResource(w.Ctx, &wafv2.GetWebACLForResourceInput{ResourceArn: &balancer})
			if err == nil && (out.WebACL != nil) != want {
				err = fmt.Errorf("the web ACL is %v", out.WebACL)
			}
			return err
		}
	}
	w.Apply(harness.Ingress("web", "/>web"))
	w.AwaitEvent(ingress.ref, "Warning", "wafv2-acl-arn", "none")
	w.Consistently("the web ACL stays", time.Second, attached(true))
	w.Apply(harness.Ingress("web", "/>web", "wafv2-acl-arn=none"))
	w.Eventually("the web ACL is detached", attached(false))
}
