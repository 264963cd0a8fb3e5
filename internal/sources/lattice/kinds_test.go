package lattice

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/vpclattice"

	"github.com/moorline/moorline/internal/aws/lattice"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/awssim/simtest"
	"github.com/moorline/moorline/test/offline"
)

var simpleRoute = []string{gateway(plainHTTP), route("rules: [{" + toWeb + "}]")}

const toBucket = "destinationArn: 'arn:aws:s3:::logs'"

func (r *rig) associate(api *vpclattice.Client, service, network *string) *string {
	return simtest.Must(api.CreateServiceNetworkServiceAssociation(r.ctx, &vpclattice.CreateServiceNetworkServiceAssociationInput{ServiceIdentifier: service, ServiceNetworkIdentifier: network})).Arn
}

func TestAdoptionTakesOnlyWhatIsWanted(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.adopt = true
	service := simtest.Must(r.byHand.CreateService(r.ctx, &vpclattice.CreateServiceInput{Name: new("web-shop")})).Arn
	wanted, partner := r.associate(r.byHand, service, r.mesh), r.associate(r.byHand, service, r.network(r.byHand, "partner"))
	logs := simtest.Must(r.byHand.CreateAccessLogSubscription(r.ctx, &vpclattice.CreateAccessLogSubscriptionInput{
		ResourceIdentifier: service, DestinationArn: new("arn:aws:logs:us-east-1:123456789012:log-group:theirs"),
	})).Arn
	r.serve(webRoute, append(simpleRoute, policyOn("AccessLogPolicy", "HTTPRoute", "web", toBucket))...)
	if !r.exists(partner) || !r.exists(logs) || r.Snapshot()[*wanted].Tags[lattice.ManagedByTag] == "" {
		t.Errorf("the writes were %v", r.Calls(awssim.Filter{Caller: "controller", Writes: true}))
	}
}

func TestAdoptionWaitsForEveryBackend(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	// No listing shows the service yet, and the plan's might.
	r.adopt = true
	for backend, want := range map[string]string{
		"{kind: ServiceImport, name: absent}": "ServiceImport shop/absent does not exist",
		"{name: absent, port: 80}":            "Service shop/absent",
		"{name: web, port: 81}":               "has no port 81",
	} {
		offline.Expect(t, r.declare(webRoute, gateway(plainHTTP), route("rules: [{backendRefs: [{name: web, port: 80}, "+backend+"]}]")), "error: ", want)
	}
}

func TestAuthPolicyIsPutAsWrittenAndPutBack(t *testing.T) {
	const document = `{"Version":"2012-10-17","Statement":[{"Sid":"R&D","Effect":"Allow","Principal":"*"}]}`
	r := newRig(t, awssim.Settings{})
	// With a lag, a policy that is missing so soon would be waited for, as one that AWS does not show yet.
	r.stack.Lag = 0
	r.serve(meshNetwork, gateway(plainHTTP), policyOn("IAMAuthPolicy", "Gateway", "mesh", "policy: "+strconv.Quote(strings.ReplaceAll(document, ",", ",\n  "))))
	simtest.Must(r.byHand.DeleteAuthPolicy(r.ctx, &vpclattice.DeleteAuthPolicyInput{ResourceIdentifier: r.mesh}))
	r.converge()
	r.expectCalls("PutAuthPolicy", 2)
	live := simtest.Must(r.byHand.GetAuthPolicy(r.ctx, &vpclattice.GetAuthPolicyInput{ResourceIdentifier: r.mesh}))
	if *live.Policy != document || live.State != "Active" {
		t.Errorf("the policy is %s, and %s", *live.Policy, live.State)
	}
}

func TestRuleHasThePreviousControllersFormOfName(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.serve(webRoute, simpleRoute...)
	name := *r.Calls(awssim.Filter{Operation: "CreateRule"})[0].Input.(*vpclattice.CreateRuleInput).Name
	if !regexp.MustCompile(`^k8s-\d+-rule-1$`).MatchString(name) {
		t.Errorf("its name is %s", name)
	}
}

func TestMissingLogDestinationIsThePolicysFault(t *testing.T) {
	for _, code := range []string{"ResourceNotFoundException", awssim.Denied} {
		r := newRig(t, awssim.Settings{})
		r.Inject(awssim.Fault{Match: awssim.Filter{Operation: "CreateAccessLogSubscription"}, Code: code})
		r.declare(meshNetwork, gateway(plainHTTP), policyOn("AccessLogPolicy", "Gateway", "mesh", toBucket))
		err := failure(r.pass())
		if reason := policyReason(logKind, string(plan.ReasonOf(err))); reason != "Invalid" {
			t.Errorf("%v gives the reason %s", err, reason)
		}
	}
}

func TestLogsOfANetworksResourcesAreLeftAlone(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.adopt = true
	simtest.Must(r.byHand.CreateAccessLogSubscription(r.ctx, &vpclattice.CreateAccessLogSubscriptionInput{
		ResourceIdentifier: r.mesh, DestinationArn: new("arn:aws:s3:::theirs"), ServiceNetworkLogType: "RESOURCE",
	}))
	r.serve(meshNetwork, gateway(plainHTTP), policyOn("AccessLogPolicy", "Gateway", "mesh", toBucket))
	r.expectCalls("UpdateAccessLogSubscription", 0)
	r.expectCalls("CreateAccessLogSubscription", 1)
}

func TestServiceThatAnotherAccountSharesIsNotInTheWay(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.ShareService(*simtest.Must(r.stranger().CreateService(r.ctx, &vpclattice.CreateServiceInput{Name: new("web-shop")})).Arn, awssim.AccountID)
	r.serve(webRoute, simpleRoute...)
	r.expectCalls("CreateService", 1)
}

func TestAnotherAccountsAssociationWithOurServiceStays(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.serve(webRoute, simpleRoute...)
	service, stranger := r.id(lattice.Service{}), r.stranger()
	r.ShareService(service, otherAccount)
	theirs := r.associate(stranger, &service, r.network(stranger, "theirs"))
	r.converge()
	if !r.exists(theirs) {
		t.Error("it was deleted")
	}
}

func TestNewServiceThatReadsDoNotShowIsMadeOnce(t *testing.T) {
	r := newRig(t, awssim.Settings{Delays: awssim.Delays{LatticeListing: time.Hour}})
	r.declare(webRoute, simpleRoute...)
	r.pass()
	unseen := r.Inject(awssim.Fault{Match: awssim.Filter{Operation: "GetService"}, Code: "ResourceNotFoundException"})
	if err := failure(r.pass()); err != nil {
		t.Error(err)
	}
	unseen.Remove()
	r.serve(webRoute, simpleRoute...)
	r.expectCalls("CreateService", 1)
	if service, _ := recordOf(r.stack.Records, lattice.Service{}, lattice.ServiceResource); service.Outputs[lattice.DNSNameOutput] == "" {
		t.Errorf("the record is %+v", service)
	}
}

func TestDeletionEndsOnlyOnceReadsAgree(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.stack.Lag = 0
	r.serve(webRoute, gateway(plainHTTP), route("rules: [{}]", "standalone: 'true'"))
	service := r.id(lattice.Service{})
	r.stack.Desired.Resources = nil
	// AWS takes the call, and goes on showing the service as active.
	ignored := r.Inject(awssim.Fault{Match: awssim.Filter{Operation: "DeleteService"}, Code: "ConflictException"})
	if p := r.pass(); failure(p) != nil || r.id(lattice.Service{}) != service {
		t.Errorf("the service passes for deleted:\n%s", p)
	}
	ignored.Remove()
	r.converge()
	if r.exists(&service) || len(r.stack.Records) > 0 {
		t.Errorf("the records are %+v", r.stack.Records)
	}
}

func TestWhatIsGoneAtItsDeletionIsNoFailure(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.serve(webRoute, gateway(plainHTTP+", {name: second, protocol: HTTP, port: 81}"), simpleRoute[1], policyOn("AccessLogPolicy", "HTTPRoute", "web", toBucket))
	r.Inject(awssim.Fault{After: true, Code: "ResourceNotFoundException", Match: awssim.Filter{Where: func(c awssim.Call) bool { return strings.HasPrefix(c.Operation, "Delete") }}})
	r.serve(webRoute, gateway(plainHTTP), route("rules: [{matches: [{path: {value: /new}}]}]", "standalone: 'true'"))
	for _, operation := range []string{"DeleteListener", "DeleteRule", "DeleteTargetGroup", "DeleteAccessLogSubscription", "DeleteServiceNetworkServiceAssociation"} {
		r.expectCalls(operation, 1)
	}
}

func TestInheritedGroupWhoseVersionTagIsARouteTypeIsKept(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.inherited = true
	r.exportedByHand(r.Seed.VPCID, "HTTP")
	r.serve(webExport, export("HTTP"))
	r.expectCalls("CreateTargetGroup", 0)
}

func TestEditsThatNeedNoWrite(t *testing.T) {
	secure := https("https", withCertificate("${CERT_ARN}"))
	named := route("hostnames: [shop.example.com]")
	auth := func(statement string) []string {
		return append(simpleRoute, policyOn("IAMAuthPolicy", "HTTPRoute", "web", `policy: '{"Statement": [{`+statement+`}]}'`))
	}
	for operation, tc := range map[string]struct {
		before, after []string
		calls         int
	}{
		"UpdateService": {[]string{gateway(plainHTTP + "," + secure), named}, []string{gateway(plainHTTP), named}, 0},
		"PutAuthPolicy": {auth(`"Effect": "Allow", "Principal": "*", "Action": "*"`), auth(`"Action":"*","Principal":"*","Effect":"Allow"`), 1},
	} {
		r := newRig(t, awssim.Settings{})
		r.serve(webRoute, tc.before...)
		r.serve(webRoute, tc.after...)
		r.expectCalls(operation, tc.calls)
	}
}

func TestPathThatLatticeRefusesLeavesTheOldRule(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.serve(webRoute, simpleRoute...)
	r.declare(webRoute, gateway(plainHTTP), route("rules: [{matches: [{path: {value: '/a,b'}}], "+toWeb+"}]"))
	if p := r.pass(); plan.ReasonOf(failure(p)) != plan.Invalid {
		t.Errorf("the attempt was:\n%s", p)
	}
	r.expectCalls("DeleteRule", 0)
}

func TestManyRulesCanTradePlaces(t *testing.T) {
	const count = 23
	pinned := func(priorityOf func(rule int) int) string {
		var rules, priorities []string
		for i := range count {
			rules = append(rules, fmt.Sprintf("{matches: [{path: {value: /%d}}]}", i))
			priorities = append(priorities, fmt.Sprintf("rule-%d-priority: '%d'", i, priorityOf(i)))
		}
		return route("rules: ["+strings.Join(rules, ",")+"]", priorities...)
	}
	for name, priorityOf := range map[string]func(int) int{
		"the last comes first": func(i int) int { return (i+1)%count + 1 },
		"the first comes last": func(i int) int { return (i+count-1)%count + 1 },
		"all are reversed":     func(i int) int { return count - i },
		"all move up":          func(i int) int { return i + 2 },
		"two long cycles":      func(i int) int { return map[bool]int{true: (i + 2) % 22, false: i}[i < 22] + 1 },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, awssim.Settings{Quotas: awssim.Quotas{LatticeRulesPerListener: count}})
			r.serve(webRoute, gateway(plainHTTP), pinned(func(i int) int { return i + 1 }))
			r.serve(webRoute, gateway(plainHTTP), pinned(priorityOf))
			r.expectCalls("CreateRule", count)
		})
	}
}

func vpcPolicy(groups ...string) []string {
	spec := ""
	if len(groups) > 0 {
		spec = "securityGroupIds: [" + strings.Join(groups, ",") + "]"
	}
	return []string{gateway(plainHTTP), policyOn("VpcAssociationPolicy", "Gateway", "mesh", spec)}
}

func TestVPCThatIsInAnotherNetworkIsAConflict(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	simtest.Must(r.byHand.CreateServiceNetworkVpcAssociation(r.ctx, &vpclattice.CreateServiceNetworkVpcAssociationInput{
		ServiceNetworkIdentifier: r.network(r.byHand, "first"), VpcIdentifier: &r.Seed.VPCID,
	}))
	r.declare(meshNetwork, vpcPolicy()...)
	if p := r.pass(); plan.ReasonOf(failure(p)) != plan.Conflict {
		t.Errorf("the attempt was:\n%s", p)
	}
}

func TestSharedNetworkIsKnownByTheVPCsAssociation(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	shared := r.network(r.stranger(), "shared")
	r.ShareServiceNetwork(*shared, awssim.AccountID)
	simtest.Must(r.byHand.CreateServiceNetworkVpcAssociation(r.ctx, &vpclattice.CreateServiceNetworkVpcAssociationInput{ServiceNetworkIdentifier: shared, VpcIdentifier: &r.Seed.VPCID}))
	r.ShareServiceNetwork(*shared)
	network, err := r.config.AWS.FindNetwork(r.ctx, "shared")
	offline.Expect(t, fmt.Sprint(network, err), *shared)
}

func TestDrainingTargetComesBackWhenItIsRegisteredAgain(t *testing.T) {
	r := newRig(t, awssim.Settings{Delays: awssim.Delays{Draining: time.Hour}})
	api, group, targets := r.config.AWS, r.exportedByHand(r.Seed.VPCID, "HTTP1"), []lattice.Target{{ID: "10.0.65.1", Port: 8080}}
	for i, write := range []func(context.Context, string, []lattice.Target) error{api.Register, api.Deregister, api.Register} {
		err := write(r.ctx, group, targets)
		if listed := simtest.Must(api.Targets(r.ctx, group)); err != nil || len(listed) != 1-i%2 {
			t.Errorf("after write %d the targets are %v, and the error is %v", i, listed, err)
		}
	}
}

func TestFailedUpdateOfAVPCAssociationIsReportedAndRepeated(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.stack.Lag = 0.0005
	r.serve(meshNetwork, vpcPolicy(r.Seed.NodeSecurityGroupID)...)
	r.serve(meshNetwork, vpcPolicy()...)
	r.expectCalls("UpdateServiceNetworkVpcAssociation", 0)

	link := r.id(lattice.VPCAssociation{})
	r.FailVPCAssociationUpdates(link, true)
	group := simtest.Must(r.EC2.CreateSecurityGroup(r.ctx, &ec2.CreateSecurityGroupInput{VpcId: &r.Seed.VPCID, GroupName: new("other"), Description: new("other")}))
	r.declare(meshNetwork, vpcPolicy(*group.GroupId)...)
	simtest.Eventually(t, "the failure to be reported", func() bool {
		p := r.pass()
		if len(p.Steps) == 0 || slices.ContainsFunc(p.Steps, func(s *plan.Step) bool { return s.Drift }) {
			t.Fatalf("the failure passes for success or for drift:\n%s", p)
		}
		return strings.Contains(fmt.Sprint(failure(p)), "could not be applied")
	})
	r.FailVPCAssociationUpdates(link, false)
	simtest.Eventually(t, "the update to be repeated", func() bool { return len(r.pass().Steps) == 0 })
	r.expectCalls("DeleteServiceNetworkVpcAssociation", 0)
}
