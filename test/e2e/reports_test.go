package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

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

func TestOfSeveralClusterGroupsOnANodeOneIsOpened(t *testing.T) {
	w := harness.New(t)
	second, err := w.EC2.CreateSecurityGroup(w.Ctx, &ec2.CreateSecurityGroupInput{GroupName: aws.String("second"), Description: aws.String("second"), VpcId: &w.Fixture.VPCID,
		TagSpecifications: []ec2types.TagSpecification{{ResourceType: ec2types.ResourceTypeSecurityGroup, Tags: []ec2types.Tag{{Key: aws.String("kubernetes.io/cluster/demo"), Value: aws.String("owned")}}}}})
	w.Must(err)
	interfaces, err := w.EC2.DescribeNetworkInterfaces(w.Ctx, &ec2.DescribeNetworkInterfacesInput{})
	w.Must(err)
	for _, i := range interfaces.NetworkInterfaces {
		_, err := w.EC2.ModifyNetworkInterfaceAttribute(w.Ctx, &ec2.ModifyNetworkInterfaceAttributeInput{NetworkInterfaceId: i.NetworkInterfaceId, Groups: []string{w.Fixture.NodeSecurityGroupID, *second.GroupId}})
		w.Must(err)
	}
	w.StartController()
	ingress.serve(w)
	if opened := w.Calls(awssim.Filter{Writes: true, Resource: max(w.Fixture.NodeSecurityGroupID, *second.GroupId)}); len(opened) > 0 {
		t.Errorf("the group with the higher id was opened: %v", opened)
	}
}

func TestLoadBalancerAndTargetGroupDeletedTogetherAreRebuilt(t *testing.T) {
	w := harness.New(t)
	w.StartController("--sweep-period=300ms")
	url := ingress.serve(w)
	want, group := harness.Describe(w.Sim.Snapshot()), w.ID(ingress.stack(), "elbv2.TargetGroup")
	// The quota keeps the controller from attaching the group again in between.
	full := w.Sim.Inject(awssim.Fault{Match: awssim.Filter{Operation: "CreateLoadBalancer"}, Code: "TooManyLoadBalancers"})
	_, err := w.ELB.DeleteLoadBalancer(w.Ctx, &elb.DeleteLoadBalancerInput{LoadBalancerArn: new(w.ID(ingress.stack(), "elbv2.LoadBalancer"))})
	w.Must(err)
	w.Eventually("the target group can be deleted", func() error {
		_, err := w.ELB.DeleteTargetGroup(w.Ctx, &elb.DeleteTargetGroupInput{TargetGroupArn: &group})
		return err
	})
	full.Remove()
	w.AwaitEvent(ingress.ref, "DriftRepaired", "elbv2.TargetGroup", "was deleted")
	(&trial{World: w, t: t, seen: awssim.Snapshot{}}).awaitState("all is as it was", want, func() {})
	if w.AwaitStatus("http://"+w.AwaitStack(ingress.stack(), "Ready").Status.Address, "", 200); w.Sim.Snapshot()[group].Kind != "" {
		t.Errorf("the test has not deleted the group behind %s", url)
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
