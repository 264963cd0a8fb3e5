package aws_test

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	ec2sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	shieldsdk "github.com/aws/aws-sdk-go-v2/service/shield"
	wafv2sdk "github.com/aws/aws-sdk-go-v2/service/wafv2"
	gocmp "github.com/google/go-cmp/cmp"

	"github.com/moorline/moorline/internal/aws/acm"
	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/ec2"
	"github.com/moorline/moorline/internal/aws/elbv2"
	"github.com/moorline/moorline/internal/aws/inventory"
	"github.com/moorline/moorline/internal/aws/shield"
	"github.com/moorline/moorline/internal/aws/wafv2"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/awssim/simtest"
)

func TestStackIsCreatedSettlesAndLeavesNothing(t *testing.T) {
	r := newRig(t, awssim.Settings{Delays: awssim.ScaledDelays(10 * time.Millisecond), PageSize: 2})
	s := r.elaborate()
	s.Lag = 0.1
	before := r.Snapshot()
	r.converge(s)
	if changed := r.sweep(s); len(changed) > 0 {
		t.Errorf("the sweep reports %v at rest", changed)
	}

	r.restart()
	s = &plan.Stack{Kinds: r.kinds, Now: time.Now, Desired: s.Desired}
	// Without a record, nothing shows which secret AWS has, so it is sent again.
	if p := s.Prepare(r.ctx, time.Now()); p.String() != "update elbv2.Listener 443\n    clientSecret: (secret) -> (secret)\n" {
		t.Errorf("with no records and no memory, the plan has more than the secret:\n%s", p)
	}
	r.converge(s)

	s.Desired.Resources = nil
	r.converge(s)
	if diff := gocmp.Diff(before, r.Snapshot()); diff != "" {
		t.Errorf("left behind:\n%s", diff)
	}
}

func TestChangesByHandAreSeenAndUndone(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	s, ctx := r.elaborate(), t.Context()
	r.converge(s)
	waf, protector := wafv2sdk.NewFromConfig(r.Config("user")), shieldsdk.NewFromConfig(r.Config("user"))
	teapot := []elbtypes.Action{{Type: "fixed-response", FixedResponseConfig: &elbtypes.FixedResponseActionConfig{StatusCode: new("418")}}}
	for _, c := range []struct {
		name  string
		swept bool
		make  func()
	}{
		{"port opened", true, func() {
			simtest.Must(r.EC2.AuthorizeSecurityGroupIngress(ctx, &ec2sdk.AuthorizeSecurityGroupIngressInput{GroupId: id(s, "sg"), IpProtocol: new("-1"), CidrIp: new("0.0.0.0/0")}))
		}},
		{"group's tags stripped", true, func() {
			simtest.Must(r.EC2.DeleteTags(ctx, &ec2sdk.DeleteTagsInput{Resources: []string{*id(s, "sg")}}))
		}},
		{"groups swapped", true, func() {
			simtest.Must(r.ELB.SetSecurityGroups(ctx, &elb.SetSecurityGroupsInput{LoadBalancerArn: id(s, "lb"), SecurityGroups: []string{r.Seed.NodeSecurityGroupID}}))
		}},
		{"subnet added", true, func() {
			simtest.Must(r.ELB.SetSubnets(ctx, &elb.SetSubnetsInput{LoadBalancerArn: id(s, "lb"), Subnets: append(r.publicSubnets(), r.Seed.Subnets["public-c"])}))
		}},
		{"address type changed", true, func() {
			simtest.Must(r.ELB.SetIpAddressType(ctx, &elb.SetIpAddressTypeInput{LoadBalancerArn: id(s, "lb"), IpAddressType: "ipv4"}))
		}},
		{"ACL detached", true, func() {
			simtest.Must(waf.DisassociateWebACL(ctx, &wafv2sdk.DisassociateWebACLInput{ResourceArn: id(s, "lb")}))
		}},
		{"health check changed", true, func() {
			simtest.Must(r.ELB.ModifyTargetGroup(ctx, &elb.ModifyTargetGroupInput{TargetGroupArn: id(s, "tg"), HealthCheckPath: new("/x")}))
		}},
		{"listener edited", true, func() {
			simtest.Must(r.ELB.ModifyListener(ctx, &elb.ModifyListenerInput{ListenerArn: id(s, "443"), DefaultActions: teapot}))
		}},
		{"listener deleted", true, func() { simtest.Must(r.ELB.DeleteListener(ctx, &elb.DeleteListenerInput{ListenerArn: id(s, "443")})) }},
		{"rule edited", true, func() {
			simtest.Must(r.ELB.ModifyRule(ctx, &elb.ModifyRuleInput{RuleArn: id(s, "weighted"), Actions: teapot, ResetTransforms: new(true)}))
		}},
		{"rules reordered", true, func() {
			simtest.Must(r.ELB.SetRulePriorities(ctx, &elb.SetRulePrioritiesInput{RulePriorities: []elbtypes.RulePriorityPair{{RuleArn: id(s, "cognito"), Priority: new(int32(1))}}}))
		}},
		{"rule deleted", true, func() { simtest.Must(r.ELB.DeleteRule(ctx, &elb.DeleteRuleInput{RuleArn: id(s, "rule")})) }},
		{"NLB deleted", true, func() {
			simtest.Must(r.ELB.DeleteLoadBalancer(ctx, &elb.DeleteLoadBalancerInput{LoadBalancerArn: id(s, "nlb")}))
		}},
		{"rule added", false, func() {
			simtest.Must(r.ELB.CreateRule(ctx, &elb.CreateRuleInput{
				ListenerArn: id(s, "80"), Priority: new(int32(1)), Actions: teapot, Conditions: []elbtypes.RuleCondition{{Field: new("path-pattern"), Values: []string{"/*"}}},
			}))
		}},
		{"tag stripped", false, func() {
			simtest.Must(r.ELB.RemoveTags(ctx, &elb.RemoveTagsInput{ResourceArns: []string{*id(s, "lb")}, TagKeys: []string{stackTag}}))
		}},
		{"attribute changed", false, func() {
			simtest.Must(r.ELB.ModifyTargetGroupAttributes(ctx, &elb.ModifyTargetGroupAttributesInput{
				TargetGroupArn: id(s, "tg"), Attributes: []elbtypes.TargetGroupAttribute{{Key: new("deregistration_delay.timeout_seconds"), Value: new("1")}},
			}))
		}},
		{"certificate removed", false, func() {
			simtest.Must(r.ELB.RemoveListenerCertificates(ctx, &elb.RemoveListenerCertificatesInput{ListenerArn: id(s, "443"), Certificates: []elbtypes.Certificate{{CertificateArn: &r.Seed.CertARN2}}}))
		}},
		{"capacity released", false, func() {
			simtest.Must(r.ELB.ModifyCapacityReservation(ctx, &elb.ModifyCapacityReservationInput{LoadBalancerArn: id(s, "lb"), ResetCapacityReservation: new(true)}))
		}},
		{"protection deleted", false, func() {
			simtest.Must(protector.DeleteProtection(ctx, &shieldsdk.DeleteProtectionInput{ProtectionId: &r.Snapshot().IDs("protection")[0]}))
		}},
		{"ALB deregistered", false, func() {
			simtest.Must(r.ELB.DeregisterTargets(ctx, &elb.DeregisterTargetsInput{TargetGroupArn: id(s, "to-alb"), Targets: []elbtypes.TargetDescription{{Id: id(s, "lb")}}}))
		}},
	} {
		c.make()
		if swept := len(r.sweep(s)) > 0; swept != c.swept {
			t.Errorf("%s: seen by the quick sweep = %v, want %v", c.name, swept, c.swept)
		}
		if p := r.pass(time.Now(), s); !slices.ContainsFunc(p.Steps, func(s *plan.Step) bool { return s.Drift && s.Done }) {
			t.Errorf("%s: no drift was repaired:\n%s", c.name, p)
		}
		if changed := r.sweep(s); len(changed) > 0 {
			t.Errorf("%s: after the repair the sweep reports %v", c.name, changed)
		}
		if p := r.pass(time.Now(), s); len(p.Steps) > 0 {
			t.Fatalf("%s: one pass was not enough:\n%s", c.name, p)
		}
	}
}

func TestEditsCostOnlyTheirWrites(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	s := r.elaborate()
	r.converge(s)
	pass := func() { r.pass(time.Time{}, s) }
	r.wantCalls(pass)

	edit(s, "rule", func(rule *elbv2.Rule) { rule.Priority = 2 })
	put(s, "first", pathRule("80", 1, "/new"))
	r.wantCalls(pass, "CreateRule")

	edit(s, "443", func(l *elbv2.Listener) { l.ClientSecret = "second" })
	r.wantCalls(pass, "ModifyListener")

	edit(s, "443", func(l *elbv2.Listener) {
		l.SNICertificates = plan.Set[plan.Ref]{l.Certificate, plan.Ref(r.AddCertificate("new.example.com"))}
	})
	r.wantCalls(pass, "AddListenerCertificates", "RemoveListenerCertificates")

	edit(s, "weighted", func(rule *elbv2.Rule) { rule.Transforms = nil })
	r.wantCalls(pass, "ModifyRule")

	edit(s, "lb", func(lb *elbv2.LoadBalancer) { lb.Attributes, lb.IPAMPool, lb.Capacity = nil, "", new(int32(0)) })
	r.wantCalls(pass, "ModifyIpPools", "ModifyLoadBalancerAttributes", "ModifyCapacityReservation", "RemoveTags")
	if config := r.Snapshot()[*id(s, "lb")].Config; !strings.Contains(config, `"idle_timeout.timeout_seconds": "60"`) {
		t.Errorf("the attribute was not reset:\n%s", config)
	}

	address := simtest.Must(r.EC2.AllocateAddress(r.ctx, &ec2sdk.AllocateAddressInput{}))
	edit(s, "nlb", func(lb *elbv2.LoadBalancer) {
		lb.Addresses = client.Map(lb.Subnets, func(id string) elbv2.SubnetMapping { return elbv2.SubnetMapping{SubnetID: id} })
		lb.Subnets = append(lb.Subnets, r.Seed.Subnets["public-c"])
		lb.Addresses = append(lb.Addresses, elbv2.SubnetMapping{SubnetID: lb.Subnets[2], AllocationID: *address.AllocationId})
	})
	r.wantCalls(pass, "SetSubnets")
	if config := r.Snapshot()[*id(s, "nlb")].Config; !strings.Contains(config, *address.PublicIp) {
		t.Errorf("the new subnet lacks its address:\n%s", config)
	}

	if p := r.pass(time.Now(), s); len(p.Steps) > 0 {
		t.Errorf("AWS differs from what was written:\n%s", p)
	}
}

func TestCallsAtScale(t *testing.T) {
	r := newRig(t, awssim.Settings{Quotas: awssim.Quotas{LoadBalancers: 200}, MixedBatches: true})
	var stacks []*plan.Stack
	for i := range 100 {
		stacks = append(stacks, r.simple(fmt.Sprint("s", i)))
		r.pass(time.Time{}, stacks[i])
	}
	r.wantCalls(func() { r.pass(time.Time{}, r.simple("more")) },
		"CreateSecurityGroup", "AuthorizeSecurityGroupIngress", "CreateTargetGroup", "DescribeTags", "CreateLoadBalancer", "DescribeTags", "CreateListener", "CreateRule")

	atMost := func(what string, limit int, f func()) {
		calls := len(r.during(f))
		if t.Logf("%s: %d calls", what, calls); calls > limit {
			t.Errorf("%s takes %d calls, want at most %d", what, calls, limit)
		}
	}
	atMost("a quick sweep", 13, func() { r.sweep(stacks...) })
	atMost("a sweep and a full check", 313, func() {
		since := time.Now()
		r.sweep(stacks...)
		for _, s := range stacks {
			r.pass(since, s)
		}
	})
	r.restart()
	atMost("a new stack after a restart", 23, func() { r.pass(time.Time{}, r.simple("last")) })
}

func TestForegroundReadDoesNotWaitForBackgroundRead(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	held := r.Inject(awssim.Fault{Match: awssim.Filter{Operation: "DescribeLoadBalancers"}, Times: 1, Hold: true})
	var background sync.WaitGroup
	background.Go(func() { r.simple("old").Prepare(client.WithPriority(r.ctx, client.Background), time.Time{}) })
	<-held.Hit()
	s := r.simple("new")
	r.pass(time.Time{}, s)
	held.Remove()
	background.Wait()

	// The listing that began first and ended last must not have undone the create.
	r.wantCalls(func() {
		if live := simtest.Must(elbv2.For(r.pool, plan.Location{}, r.Seed.VPCID).LoadBalancer(inventory.Remembered(r.ctx), inventory.Marked(s.Desired.OwnerTags))); live == nil {
			t.Error("the new load balancer is not in the inventory")
		}
	})
}

func TestLostRepliesMakeNoDuplicates(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	for _, operation := range []string{"CreateSecurityGroup", "AuthorizeSecurityGroupIngress", "CreateTargetGroup", "CreateLoadBalancer", "CreateListener", "CreateRule"} {
		r.Inject(awssim.Fault{Match: awssim.Filter{Operation: operation}, Times: 1, LoseReply: true})
	}
	before, s := len(r.Snapshot()), r.simple("shop")
	simtest.Eventually(t, "the stack to settle", func() bool { return len(r.pass(time.Time{}, s).Steps) == 0 })
	if made := len(r.Snapshot()) - before; made != 5 {
		t.Errorf("%d resources were made, want 5", made)
	}
}

func TestSomebodyElsesResourceOfTheSameNameIsLeftAloneUntilAdopted(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.converge(r.simple("first"))
	theirs := simtest.Must(r.ELB.CreateLoadBalancer(r.ctx, &elb.CreateLoadBalancerInput{Name: new("nlb"), Type: "network", Subnets: r.publicSubnets()}))
	s := r.stack("shop")
	put(s, "lb", elbv2.LoadBalancer{Name: "nlb", Type: "network", Scheme: "internet-facing", IPAddressType: "ipv4", Subnets: r.publicSubnets()})
	before := r.Snapshot()
	// The inventory predates it, so the first pass learns of it from the create.
	for range 2 {
		r.wantRefusal(r.pass(time.Time{}, s), plan.Conflict)
	}
	if diff := gocmp.Diff(before, r.Snapshot()); diff != "" {
		t.Errorf("AWS was changed:\n%s", diff)
	}
	s.Desired.Adopt, s.Desired.MayBorrow = true, true
	r.converge(s)
	if tags := r.Snapshot()[*theirs.LoadBalancers[0].LoadBalancerArn].Tags; tags[plan.ClusterUIDTag] != "uid" {
		t.Errorf("tags after adoption = %v", tags)
	}
}

func TestProtectionsOutlastTheirMention(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	s := r.elaborate()
	edit(s, "lb", func(lb *elbv2.LoadBalancer) { lb.Attributes = map[string]string{"deletion_protection.enabled": "true"} })
	r.converge(s)
	before, arn := r.Snapshot(), *id(s, "lb")
	// With no attribute stated, there is none for a footprint to list.
	delete(before[arn].Tags, plan.FootprintTag)
	drop(s, "waf")
	drop(s, "shield")
	edit(s, "lb", func(lb *elbv2.LoadBalancer) { lb.Attributes = nil })
	r.converge(s)
	if diff := gocmp.Diff(before, r.Snapshot()); diff != "" {
		t.Errorf("a protection was lifted:\n%s", diff)
	}
	s.Desired.Resources = nil
	r.wantRefusal(r.pass(time.Time{}, s), plan.Blocked)
	if diff := gocmp.Diff(before[arn], r.Snapshot()[arn]); diff != "" {
		t.Errorf("the protected load balancer was changed:\n%s", diff)
	}
}

func TestWAFIsSweptUnderThePredecessorsPolicy(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.SetPermission(func(a awssim.Access) bool { return a.Action != "wafv2:ListResourcesForWebACL" })
	s := r.elaborate()
	r.converge(s)
	if changed := r.sweep(s); len(changed) > 0 {
		t.Errorf("a denied read was taken for a change of %v", changed)
	}
	simtest.Must(wafv2sdk.NewFromConfig(r.Config("user")).DisassociateWebACL(r.ctx, &wafv2sdk.DisassociateWebACLInput{ResourceArn: id(s, "lb")}))
	if changed := r.sweep(s); !slices.Equal(changed, []string{*id(s, "waf")}) {
		t.Errorf("changed = %v, want the association", changed)
	}
}

func TestFullSecurityGroupKeepsServingOrMakesRoom(t *testing.T) {
	r := newRig(t, awssim.Settings{Quotas: awssim.Quotas{RulesPerSecurityGroup: 1}})
	s := r.simple("shop")
	r.converge(s)
	allow := func(sources ...string) {
		edit(s, "sg", func(g *ec2.SecurityGroup) {
			g.Inbound = client.Map(sources, func(source string) ec2.Permission {
				return ec2.Permission{Protocol: "tcp", FromPort: 80, ToPort: 80, Source: source}
			})
		})
	}
	before := r.Snapshot()
	allow("10.0.0.0/8", "192.168.0.0/16")
	r.wantRefusal(r.pass(time.Time{}, s), plan.QuotaExceeded)
	if diff := gocmp.Diff(before, r.Snapshot()); diff != "" {
		t.Errorf("the live rule was not kept:\n%s", diff)
	}
	allow("10.0.0.0/8")
	r.converge(s)
}

func TestFactsAreReadOnceAndAgainOnAMiss(t *testing.T) {
	r := newRig(t, awssim.Settings{PageSize: 2})
	r.ctx = inventory.Remembered(r.ctx)
	var at plan.Location
	network, certificates := ec2.For(r.pool, at, r.Seed.VPCID), acm.For(r.pool, at)
	balancing, firewall := elbv2.For(r.pool, at, r.Seed.VPCID), wafv2.For(r.pool, at)
	elliptic, store := r.AddCertificate("ec.example.com"), r.AddTrustStore("clients", r.RootPEM())
	look := func() {
		public := simtest.Must(network.PublicSubnets(r.ctx))
		for name, id := range r.Seed.Subnets {
			if is, known := public[id]; !known || is != strings.HasPrefix(name, "public") {
				t.Errorf("subnet %s: public = %v", name, is)
			}
		}
		subnet := simtest.Must(network.Subnets(r.ctx))[0]
		issued := client.Map(simtest.Must(certificates.Certificates(r.ctx)), func(c acm.Certificate) string { return c.ARN })
		got := fmt.Sprint(subnet.Locale, subnet.IPv4.Bits(), len(subnet.IPv6), simtest.Must(network.VPCRanges(r.ctx))[0],
			simtest.Must(network.SecurityGroupIDs(r.ctx, r.Seed.NodeSecurityGroupID)), len(issued), slices.Contains(issued, elliptic),
			simtest.Must(certificates.Certificate(r.ctx, r.Seed.CertARN2)).Names, simtest.Must(firewall.WebACLARN(r.ctx, "demo")),
			simtest.Must(balancing.TrustStoreARN(r.ctx, "clients")), simtest.Must(shield.For(r.pool, at).Subscribed(r.ctx)))
		want := fmt.Sprint(ec2.AvailabilityZone, 20, 1, netip.MustParsePrefix("10.0.0.0/16"),
			[]string{r.Seed.NodeSecurityGroupID}, 3, true, []string{"*.example.org"}, r.Seed.WebACLARN, store, true)
		if got != want {
			t.Errorf("facts:\n got %s\nwant %s", got, want)
		}
	}
	look()
	r.wantCalls(look)

	if arn := simtest.Must(balancing.TargetGroupARN(r.ctx, "late")); arn != "" {
		t.Errorf("found %s before it exists", arn)
	}
	late := simtest.Must(r.ELB.CreateTargetGroup(r.ctx, &elb.CreateTargetGroupInput{Name: new("late"), Protocol: "TCP", Port: new(int32(1)), VpcId: &r.Seed.VPCID}))
	if arn := simtest.Must(balancing.TargetGroupARN(r.ctx, "late")); arn != *late.TargetGroups[0].TargetGroupArn {
		t.Errorf("a group made after the listing is %q", arn)
	}
	r.converge(r.simple("shop"))
	for _, survey := range []func(context.Context, string, string) ([]string, error){balancing.Survey, network.Survey} {
		if ours, others := simtest.Must(survey(r.ctx, "uid", stackTag)), simtest.Must(survey(r.ctx, "other", stackTag)); !slices.Equal(ours, []string{"shop"}) || len(others) > 0 {
			t.Errorf("surveyed %v for this cluster and %v for another", ours, others)
		}
	}
}
