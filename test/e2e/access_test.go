package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

func TestAccessIsRevokedAlthoughAGrantFails(t *testing.T) {
	w := harness.New(t)
	leaveRefusalsToAWS(w)
	w.StartController()
	ingress.serve(w)
	group := w.ID(ingress.stack(), "ec2.SecurityGroup")

	w.Apply(ingress.manifest("web", "inbound-cidrs=10.0.0.0/8", "security-group-prefix-lists=pl-0123456789abcdef0"))
	w.AwaitEvent(ingress.ref, "Warning", "pl-0123456789abcdef0")
	openSSH(w, group)
	awaitRules(w, group, "tcp 80-80 from 10.0.0.0/8")
}

func TestPortThatCannotAuthenticateDoesNotServeTheBackend(t *testing.T) {
	w := harness.New(t)
	w.StartController()
	const jwt = `jwt-validation={"jwksEndpoint": "https://keys.example.com", "issuer": "https://example.com"}`
	url := ingress.serve(w)
	for _, asked := range [][]string{
		{jwt},
		{jwt, `listen-ports=[{"HTTP": 80}, {"HTTPS": 443}]`, "certificate-arn=${CERT_ARN}"},
		{`mutual-authentication=[{"port": 80, "mode": "verify", "trustStore": "partners"}]`},
	} {
		w.Apply(ingress.manifest("web", asked...))
		w.AwaitStatus(url, "", 403)
		w.Apply(ingress.manifest("web"))
		w.AwaitStatus(url, "", 200)
	}
	w.AwaitEvent(ingress.ref, "Warning Unauthenticated", "port 80 get 403")
}

func TestAnotherClustersNodeRulesAreNeverRevoked(t *testing.T) {
	w := harness.New(t)
	nodes := w.Fixture.NodeSecurityGroupID
	tag := func(id, key, value string) {
		_, err := w.EC2.CreateTags(w.Ctx, &ec2.CreateTagsInput{Resources: []string{id}, Tags: []ec2types.Tag{{Key: &key, Value: &value}}})
		w.Must(err)
	}
	// inherit adds a rule as the controller of a cluster would, for a new group of that cluster's or for a range.
	inherit := func(cluster, cidr string) string {
		description, source := "elbv2.k8s.aws/targetGroupBinding=shared", cidr
		rule := ec2types.IpPermission{IpProtocol: new("tcp"), FromPort: new(int32(9000)), ToPort: new(int32(9000))}
		if cidr == "" {
			group, err := w.EC2.CreateSecurityGroup(w.Ctx, &ec2.CreateSecurityGroupInput{VpcId: &w.Fixture.VPCID, GroupName: &cluster, Description: &cluster})
			w.Must(err)
			source = *group.GroupId
			tag(source, "elbv2.k8s.aws/cluster", cluster)
			rule.UserIdGroupPairs = []ec2types.UserIdGroupPair{{GroupId: &source, Description: &description}}
		} else {
			rule.IpRanges = []ec2types.IpRange{{CidrIp: &cidr, Description: &description}}
		}
		_, err := w.EC2.AuthorizeSecurityGroupIngress(w.Ctx, &ec2.AuthorizeSecurityGroupIngressInput{GroupId: &nodes, IpPermissions: []ec2types.IpPermission{rule}})
		w.Must(err)
		return "tcp 9000-9000 from " + source
	}
	theirs := []string{inherit("green", ""), inherit("green", "10.9.0.0/16")}
	inherit("demo", "")
	controller := w.StartController()
	arn := handMadeGroup(w, "web")
	w.Apply(harness.App("web", 1), userBinding("web", "web", arn, admitting("10.0.0.0/16", 8080)))
	awaitNodeRules(w, append(theirs, "tcp 8080-8080 from 10.0.0.0/16")...)

	// On a group that is tagged for both, not even a rule that this cluster has relied on is its own.
	tag(nodes, "kubernetes.io/cluster/green", "shared")
	// This is so whether the rule is wanted beside the cluster's own, or in their place.
	w.Apply(userBinding("second", "web", handMadeGroup(w, "second"), admitting("10.9.0.0/16", 9000)))
	w.AwaitCondition("targetgroupbinding/second", v1beta1.ConditionNetworkingReady, metav1.ConditionTrue)
	w.Delete("targetgroupbinding/second")
	w.AwaitGone("targetgroupbinding/second")
	w.Apply(userBinding("web", "web", arn, admitting("10.9.0.0/16", 9000)))
	awaitNodeRules(w, theirs...)
	w.AwaitCondition("targetgroupbinding/web", v1beta1.ConditionNetworkingReady, metav1.ConditionTrue)
	w.Apply(userBinding("web", "web", arn, admitting("10.1.0.0/16", 8080)))
	awaitNodeRules(w, append(theirs, "tcp 8080-8080 from 10.1.0.0/16")...)
	w.Delete("targetgroupbinding/web")
	awaitNodeRules(w, theirs...)
	if grants := w.Calls(awssim.Filter{Caller: controller.Name, Operation: "AuthorizeSecurityGroupIngress"}); len(grants) != 2 {
		t.Errorf("two rules were missing, and the grants were %v", grants)
	}
}

func TestFullNodeGroupRecoversOnceItsRulesAreUnwanted(t *testing.T) {
	w := harness.New(t)
	leaveRefusalsToAWS(w)
	w.Sim.SetQuotas(awssim.Quotas{RulesPerSecurityGroup: 3})
	w.StartController()
	var ranges, rules []string
	for i := range 3 {
		ranges = append(ranges, fmt.Sprintf("{ipBlock: {cidr: 10.%d.0.0/16}}", i+1))
		rules = append(rules, fmt.Sprintf("tcp 8080-8080 from 10.%d.0.0/16", i+1))
	}
	w.Apply(harness.App("web", 1), userBinding("greedy", "web", handMadeGroup(w, "greedy"), "networking: {ingress: [{from: ["+strings.Join(ranges, ", ")+"], ports: [{port: 8080}]}]}"))
	awaitNodeRules(w, rules...)
	// A binding that cannot be served has no needs that anybody must wait for.
	w.Apply(userBinding("invalid", "web", handMadeGroup(w, "nodes", ofInstances), "nodeSelector: {matchExpressions: [{key: a, operator: Near}]}", admitting("10.8.0.0/16", 80)),
		userBinding("late", "web", handMadeGroup(w, "late"), admitting("10.0.0.0/16", 8080)))
	awaitRefusal(w, "invalid", "Ready", "Invalid", "spec.nodeSelector")
	awaitRefusal(w, "late", v1beta1.ConditionNetworkingReady, "RulesNotGranted")
	w.Delete("targetgroupbinding/greedy")
	awaitNodeRules(w, "tcp 8080-8080 from 10.0.0.0/16")
}

func TestFrontendNLBsOwnPortIsOpenedToTheSourcesOfTheALBs(t *testing.T) {
	w := harness.New(t)
	w.StartController()
	w.Apply(harness.App("web", 1), ingress.manifest("web", "enable-frontend-nlb=true", "frontend-nlb-listener-port-mapping=8000=80", "inbound-cidrs=10.0.0.0/8"))
	awaitRules(w, w.ID(ingress.stack(), "ec2.SecurityGroup"), "tcp 80-80 from 10.0.0.0/8", "tcp 8000-8000 from 10.0.0.0/8")
}

func TestYoungerTCPRouteSaysThatItIsNotServed(t *testing.T) {
	w := harness.NewWithGateways(t)
	w.StartController()
	route := func(name string) string { return harness.Route("TCPRoute", name, "web", "rules: [{"+to("web")+"}]") }
	w.Apply(harness.App("web", 1), harness.GatewayClass("nlb"), harness.GatewayConfig("web", ""),
		harness.Gateway("web", "nlb", "{name: tcp, protocol: TCP, port: 80}"), route("first"), route("second"))
	awaitRouteCondition(w, "tcproute/second", "moorline.dev/Served=False/PortTaken", "TCPRoute shop/first")
	// The Gateway API's conformance suite demands this.
	awaitRouteCondition(w, "tcproute/second", "Accepted=True")

	w.Delete("tcproute/first")
	harness.Await(w, "tcproute/second", "is served", func(r *anyRoute) bool {
		return !slices.ContainsFunc(r.Status.Parents[0].Conditions, func(c metav1.Condition) bool { return c.Status != metav1.ConditionTrue })
	})
}

func TestNodeRuleIsRevokedAlthoughAnotherIsRefused(t *testing.T) {
	w := harness.New(t)
	w.StartController()
	w.Apply(harness.App("web", 1), userBinding("open", "web", handMadeGroup(w, "open"), admitting("0.0.0.0/0", 8080)))
	awaitNodeRules(w, "tcp 8080-8080 from 0.0.0.0/0")
	w.Apply(userBinding("typo", "web", handMadeGroup(w, "typo"), admitting("sg-0123456789abcdef0", 8080)))
	awaitRefusal(w, "typo", v1beta1.ConditionNetworkingReady, "RulesNotGranted")
	w.Delete("targetgroupbinding/open")
	awaitNodeRules(w)
}
