package e2e

import (
	"testing"
	"time"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

func TestDeletionRemovesEverythingThatWasMade(t *testing.T) {
	forEachFront(t, func(_ *testing.T, w *harness.World, f front) {
		empty := w.Sim.Snapshot()
		controller := w.StartController()
		for _, down := range []bool{false, true} {
			f.serve(w)
			if down {
				controller.Stop()
			}
			w.Delete(append(f.others, f.ref)...)
			if down {
				controller.Start()
			}
			w.AwaitGone(f.ref)
			w.AwaitAWS(empty)
			w.AwaitNoStacks()
		}
	})
}

func TestDeletionDuringACreateWhoseReplyWasNeverHeard(t *testing.T) {
	w := harness.New(t)
	empty := w.Sim.Snapshot()
	controller := w.StartController("--leader-election-lease-duration=2s")
	held := w.Sim.Inject(awssim.Fault{Match: awssim.Filter{Operation: "CreateLoadBalancer"}, Hold: true, After: true})
	w.Apply(harness.App("web", 1), harness.Ingress("web", "/>web"))
	awaitHit(t, held)
	controller.Kill()
	held.Remove()
	w.Delete("ingress/web")
	controller.Start()
	w.AwaitGone("ingress/web")
	w.AwaitAWS(empty)
}

func awaitHit(t *testing.T, fault *awssim.Injection) {
	t.Helper()
	select {
	case <-fault.Hit():
	case <-time.After(harness.Timeout):
		t.Fatalf("no call matched %+v", fault.Match)
	}
}

func TestIngressMovesBetweenGroupsAndClasses(t *testing.T) {
	w := harness.New(t)
	w.StartController()
	w.Apply(harness.App("web", 1), harness.Ingress("stay", "/stay>web", "group.name=one"), harness.Ingress("move", "/move>web", "group.name=one"))
	one := "http://" + w.AwaitAddress("ingress/move")
	w.AwaitStatus(one+"/move", "", 200)
	traffic := w.StartTraffic(one+"/stay", "")

	w.Apply(harness.Ingress("move", "/move>web", "group.name=two"))
	two := w.AwaitStack(harness.Stack("ingress", "two"), "Ready").Status.Address
	w.AwaitStatus("http://"+two+"/move", "", 200)
	w.AwaitStatus(one+"/move", "", 404)
	harness.Await(w, "ingress/move", "belongs to the second group alone", func(i *networkingv1.Ingress) bool {
		return len(i.Finalizers) == 1 && i.Finalizers[0] == "group.ingress.k8s.aws/two" &&
			len(i.Status.LoadBalancer.Ingress) == 1 && i.Status.LoadBalancer.Ingress[0].Hostname == two
	})

	w.Apply("apiVersion: networking.k8s.io/v1\nkind: IngressClass\nmetadata: {name: other}\nspec: {controller: example.com/other}")
	w.Patch("ingress/move", `{"spec":{"ingressClassName":"other"}}`)
	w.AwaitGone(harness.Stack("ingress", "two"))
	harness.Await(w, "ingress/move", "is let go", func(i *networkingv1.Ingress) bool {
		return len(i.Finalizers) == 0 && len(i.Status.LoadBalancer.Ingress) == 0
	})
	traffic.ExpectNoFailure()
}

// moto was written by others, so it cannot share a misreading of AWS with the simulator.
func TestCreateHealAndDeleteOnMoto(t *testing.T) {
	w := harness.NewOnMoto(t)
	w.StartController()
	w.Apply(harness.App("web", 2), harness.Ingress("web", "shop.example.com/>web"))
	stack := harness.Stack("ingress", "shop/web")
	rule, group := w.ID(stack, "elbv2.Rule"), w.ID(stack, "elbv2.TargetGroup")
	w.AwaitAddress("ingress/web")

	setHealthPath(w, group, "/elsewhere")
	w.AwaitEvent("ingress/web", "DriftRepaired", "/elsewhere")
	openSSH(w, w.ID(stack, "ec2.SecurityGroup"))
	w.AwaitEvent("ingress/web", "DriftRepaired", "ec2.SecurityGroup", "22")
	_, err := w.ELB.DeleteRule(w.Ctx, &elb.DeleteRuleInput{RuleArn: &rule})
	w.Must(err)
	w.AwaitEvent("ingress/web", "DriftRepaired", "elbv2.Rule", "was deleted")
	rules, err := w.ELB.DescribeRules(w.Ctx, &elb.DescribeRulesInput{ListenerArn: new(w.ID(stack, "elbv2.Listener"))})
	w.Must(err)
	groups, err := w.ELB.DescribeTargetGroups(w.Ctx, &elb.DescribeTargetGroupsInput{})
	w.Must(err)
	if len(rules.Rules) != 2 || *groups.TargetGroups[0].HealthCheckPath != "/" {
		t.Errorf("after healing there are %d rules and the health check is on %s", len(rules.Rules), *groups.TargetGroups[0].HealthCheckPath)
	}

	w.Delete("ingress/web")
	w.AwaitGone("ingress/web")
	w.AwaitNoStacks()
	balancers, err := w.ELB.DescribeLoadBalancers(w.Ctx, &elb.DescribeLoadBalancersInput{})
	w.Must(err)
	groups, err = w.ELB.DescribeTargetGroups(w.Ctx, &elb.DescribeTargetGroupsInput{})
	w.Must(err)
	if len(balancers.LoadBalancers)+len(groups.TargetGroups) > 0 {
		t.Errorf("%d load balancers and %d target groups are left", len(balancers.LoadBalancers), len(groups.TargetGroups))
	}
}

func TestOwnSecurityGroupGoesAlthoughNodeRulesNameIt(t *testing.T) {
	w := harness.New(t)
	empty := w.Sim.Snapshot()
	w.StartController("--enable-backend-security-group=false")
	// A binding that is broken for good holds nothing up.
	w.Apply(`
apiVersion: elbv2.k8s.aws/v1beta1
kind: TargetGroupBinding
metadata: {name: broken}
spec:
  targetGroupName: missing
  serviceRef: {name: missing, port: 80}
  networking: {ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/16}}], ports: [{port: 8080}]}]}`)
	w.Apply(harness.App("web", 1), nlb("", ""))
	w.AwaitStatus("http://"+w.AwaitAddress("service/edge"), "", 200)
	w.Delete("service/edge")
	w.AwaitGone("service/edge")
	w.AwaitAWS(empty)
}
