package aws_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moorline/moorline/internal/aws/ec2"
	"github.com/moorline/moorline/internal/aws/elbv2"
	"github.com/moorline/moorline/internal/aws/shield"
	"github.com/moorline/moorline/internal/aws/wafv2"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
)

// change edits what a stack wants.
type change func(*rig, *plan.Stack)

func of[S plan.Spec](name string, edited func(*S)) change {
	return func(_ *rig, s *plan.Stack) { edit(s, name, edited) }
}

func both(changes ...change) change {
	return func(r *rig, s *plan.Stack) {
		for _, c := range changes {
			c(r, s)
		}
	}
}

// pairs reads "key=value" words.
func pairs(text string) map[string]string {
	values := map[string]string{}
	for word := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(word, "=")
		values[key] = value
	}
	return values
}

func balancerAttributes(name, text string) change {
	return of(name, func(lb *elbv2.LoadBalancer) { lb.Attributes = pairs(text) })
}

func groupAttributes(name, text string) change {
	return of(name, func(g *elbv2.TargetGroup) { g.Attributes = pairs(text) })
}

func listenerAttributes(name, text string) change {
	return of(name, func(l *elbv2.Listener) { l.Attributes = pairs(text) })
}

// withUDP gives the NLB a UDP listener.
func withUDP(_ *rig, s *plan.Stack) {
	put(s, "dns", elbv2.TargetGroup{Name: "dns", Port: 53, TargetType: "ip", Protocol: "UDP"})
	put(s, "53", elbv2.Listener{LoadBalancer: plan.RefTo[elbv2.LoadBalancer]("nlb"), Port: 53, Protocol: "UDP", Default: forward("dns")})
}

func inLocalZone(mutual *elbv2.MutualTLS) change {
	return func(r *rig, s *plan.Stack) {
		edit(s, "lb", func(lb *elbv2.LoadBalancer) {
			lb.Subnets, lb.IPAddressType = plan.Set[string]{r.AddLocalZone()}, "ipv4"
		})
		edit(s, "443", func(l *elbv2.Listener) { l.MutualTLS = mutual })
	}
}

func onlySecondCertificate(r *rig, s *plan.Stack) {
	second := plan.Ref(r.Seed.CertARN2)
	edit(s, "443", func(l *elbv2.Listener) { l.Certificate, l.SNICertificates = second, plan.Set[plan.Ref]{second} })
}

func withIPv6Addresses(lb *elbv2.LoadBalancer) {
	lb.IPAddressType = "dualstack"
	lb.Addresses = []elbv2.SubnetMapping{{SubnetID: lb.Subnets[0], IPv6: "2600:1f18:0:a00::a"}, {SubnetID: lb.Subnets[1], IPv6: "2600:1f18:0:a01::b"}}
}

func sourceNATPrefix(prefix string) change {
	return of("nlb", func(lb *elbv2.LoadBalancer) {
		lb.IPAddressType, lb.SourceNAT, lb.SourceNATPrefixes = "dualstack", true, plan.Set[string]{prefix}
		lb.Addresses = []elbv2.SubnetMapping{{SubnetID: lb.Subnets[0], SourceNATPrefix: prefix}, {SubnetID: lb.Subnets[1], SourceNATPrefix: "auto_assigned"}}
	})
}

// wantShown checks that a resource's configuration in AWS holds each of some parts, or lacks those that start with "!".
func (r *rig) wantShown(s *plan.Stack, name string, parts ...string) {
	r.t.Helper()
	config := strings.ReplaceAll(r.Snapshot()[*id(s, name)].Config, `"`, "")
	for _, want := range parts {
		if part, absent := strings.CutPrefix(want, "!"); strings.Contains(config, part) == absent {
			r.t.Errorf("want %s in %s", want, config)
		}
	}
}

func (r *rig) writes(f func()) []string {
	return slices.DeleteFunc(r.during(f), func(operation string) bool { return strings.HasPrefix(operation, "Describe") })
}

const logsOn = "access_logs.s3.enabled=true access_logs.s3.bucket=logs access_logs.s3.prefix=p"

func TestEditsThatAWSIsParticularAboutAreMadeWithoutARefusal(t *testing.T) {
	for name, c := range map[string]struct {
		before, edit change
		// writes are all that the edit takes, and shows is what the named resource has afterwards.
		writes, resource string
		shows            []string
	}{
		"logs are turned off": {
			balancerAttributes("lb", logsOn), balancerAttributes("lb", "deletion_protection.enabled=true"),
			"AddTags ModifyLoadBalancerAttributes AddTags", "lb", []string{"access_logs.s3.enabled: false", "deletion_protection.enabled: true", "!prefix: p"},
		},
		"logs are turned off with an empty bucket": {
			balancerAttributes("lb", logsOn), balancerAttributes("lb", "access_logs.s3.enabled=false access_logs.s3.bucket="),
			"ModifyLoadBalancerAttributes AddTags", "lb", []string{"access_logs.s3.enabled: false"},
		},
		"secondary addresses are no longer mentioned": {
			balancerAttributes("nlb", "secondary_ips.auto_assigned.per_subnet=2"), balancerAttributes("nlb", "load_balancing.cross_zone.enabled=true"),
			"AddTags ModifyLoadBalancerAttributes AddTags", "nlb", []string{"per_subnet: 2", "cross_zone.enabled: true"},
		},
		"a UDP group's termination is no longer mentioned": {
			both(withUDP, groupAttributes("dns", "target_health_state.unhealthy.connection_termination.enabled=false")), groupAttributes("dns", ""),
			"RemoveTags", "dns", []string{"unhealthy.connection_termination.enabled: false"},
		},
		"a TCP listener beside a TLS one gets an attribute": {
			both(), listenerAttributes("tcp", "tcp.idle_timeout.seconds=400"),
			"AddTags ModifyListenerAttributes", "tcp", []string{"idle_timeout.seconds: 400"},
		},
		"a listener with an attribute turns to TLS": {
			both(listenerAttributes("tcp", "tcp.idle_timeout.seconds=400"), of("tcp", func(l *elbv2.Listener) { l.Default = forward("plain") })),
			func(r *rig, s *plan.Stack) {
				edit(s, "tcp", func(l *elbv2.Listener) {
					l.Protocol, l.Certificate, l.Attributes = "TLS", plan.Ref(r.Seed.CertARN), nil
				})
			},
			"ModifyListener RemoveTags", "tcp", []string{"Protocol: TLS"},
		},
		"a listener with an attribute of HTTPS turns to HTTP": {
			func(r *rig, s *plan.Stack) {
				edit(s, "80", func(l *elbv2.Listener) {
					l.Protocol, l.Certificate, l.Attributes = "HTTPS", plan.Ref(r.Seed.CertARN), pairs("routing.http.request.x_amzn_tls_version.header_name=v")
				})
			},
			of("80", func(l *elbv2.Listener) { l.Protocol, l.Certificate, l.Attributes = "HTTP", "", nil }), "ModifyListener RemoveTags", "80", []string{"!SslPolicy"},
		},
		"a group of the other family takes over": {
			both(), of("tg", func(g *elbv2.TargetGroup) { g.Name, g.IPv6 = "six", true }),
			"CreateTargetGroup ModifyTargetGroupAttributes ModifyListener ModifyRule ModifyRule ModifyRule DeleteTargetGroup", "tg", []string{"ipv6"},
		},
		"a new listener has an attribute": {
			both(), both(withUDP, of("53", func(l *elbv2.Listener) { l.Protocol, l.Default = "TCP", forward("plain") }), listenerAttributes("53", "tcp.idle_timeout.seconds=400")),
			"CreateTargetGroup CreateListener ModifyListenerAttributes", "53", []string{"idle_timeout.seconds: 400"},
		},
		"a certificate changes in a Local Zone": {
			inLocalZone(nil), onlySecondCertificate, "ModifyListener RemoveListenerCertificates", "443", nil,
		},
		"mutual TLS is declared off in a Local Zone": {
			inLocalZone(&elbv2.MutualTLS{Mode: "off"}), onlySecondCertificate, "ModifyListener RemoveListenerCertificates", "443", nil,
		},
		"mutual TLS is turned off": {
			both(), of("443", func(l *elbv2.Listener) { l.MutualTLS = &elbv2.MutualTLS{Mode: "off"} }),
			"ModifyListener", "443", []string{"Mode: off", "!truststore"},
		},
		"mutual TLS passes certificates through": {
			both(), of("443", func(l *elbv2.Listener) { l.MutualTLS = &elbv2.MutualTLS{Mode: "passthrough"} }),
			"ModifyListener", "443", []string{"Mode: passthrough", "!truststore"},
		},
		"an NLB becomes dual stack with chosen addresses": {
			both(), of("nlb", withIPv6Addresses), "SetSubnets", "nlb", []string{"dualstack", "a00::a", "a01::b"},
		},
		"a source NAT prefix changes": {
			sourceNATPrefix("2600:1f18:0:a00:1::/80"), sourceNATPrefix("2600:1f18:0:a00:2::/80"), "SetSubnets", "nlb", []string{"a00:2::/80"},
		},
		"an ALB gains a subnet": {
			both(), func(r *rig, s *plan.Stack) {
				edit(s, "lb", func(lb *elbv2.LoadBalancer) { lb.Subnets = append(lb.Subnets, r.Seed.Subnets["public-c"]) })
			},
			"SetSubnets", "lb", []string{"us-east-1c"},
		},
		"the pool goes with the public addresses": {
			both(), of("lb", func(lb *elbv2.LoadBalancer) { lb.IPAMPool, lb.IPAddressType = "", "dualstack-without-public-ipv4" }),
			"ModifyIpPools SetIpAddressType", "lb", []string{"without-public-ipv4", "!ipam-pool"},
		},
		"an HTTP check becomes a TCP one": {
			of("plain", func(g *elbv2.TargetGroup) {
				g.HealthCheck = elbv2.HealthCheck{Protocol: "HTTP", Path: "/up", Codes: "200"}
			}),
			of("plain", func(g *elbv2.TargetGroup) { g.HealthCheck = elbv2.HealthCheck{Protocol: "TCP"} }),
			"ModifyTargetGroup", "plain", []string{"!/up"},
		},
		"a check's path changes": {
			both(), of("grpc", func(g *elbv2.TargetGroup) { g.HealthCheck.Path = "/a.B/Up" }), "ModifyTargetGroup", "grpc", []string{"/a.B/Up", "GrpcCode: 0"},
		},
		"a rule gets a tag": {
			both(), func(_ *rig, s *plan.Stack) {
				s.Desired.Resources[slices.IndexFunc(s.Desired.Resources, func(r plan.Resource) bool { return r.Name == "rule" })].Tags["team"] = "a"
			},
			"AddTags", "rule", nil,
		},
		"Shield is turned on": {
			of("shield", func(p *shield.Protection) { p.Enabled = new(false) }), of("shield", func(p *shield.Protection) { p.Enabled = new(true) }), "CreateProtection", "lb", nil,
		},
		"a second range shares a port": {
			both(), of("sg", func(g *ec2.SecurityGroup) {
				g.Inbound = append(g.Inbound, ec2.Permission{Protocol: "tcp", FromPort: 80, ToPort: 80, Source: "10.0.0.0/8", Description: "inside"})
			}),
			"AuthorizeSecurityGroupIngress", "sg", []string{"inside"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, awssim.Settings{})
			s := r.elaborate()
			c.before(r, s)
			r.converge(s)
			c.edit(r, s)
			writes := slices.DeleteFunc(r.writes(func() { r.converge(s) }), func(operation string) bool { return operation == "GetWebACLForResource" })
			if got := strings.Join(writes, " "); got != c.writes {
				t.Errorf("writes = %s, want %s", got, c.writes)
			}
			r.wantShown(s, c.resource, c.shows...)
			if changed := r.sweep(s); len(changed) > 0 {
				t.Errorf("the sweep reports %v at rest", changed)
			}
		})
	}
}

func TestEditThatAWSRefusesIsReportedHoldsUpNothingElseAndCanBeUndone(t *testing.T) {
	for name, c := range map[string]struct {
		before, edit, undo change
		resource, shows    string
	}{
		"an attribute that the region lacks": {
			both(), balancerAttributes("lb", "elsewhere.enabled=true deletion_protection.enabled=true "+logsOn), balancerAttributes("lb", logsOn),
			"lb", "deletion_protection.enabled: true",
		},
		"a source NAT prefix under a UDP listener": {
			both(withUDP, sourceNATPrefix("2600:1f18:0:a00:1::/80")),
			both(sourceNATPrefix("2600:1f18:0:a00:2::/80"), balancerAttributes("nlb", "load_balancing.cross_zone.enabled=true")),
			sourceNATPrefix("2600:1f18:0:a00:1::/80"), "nlb", "cross_zone.enabled: true",
		},
		"another subnet in an NLB's zone": {
			both(), func(r *rig, s *plan.Stack) {
				edit(s, "nlb", func(lb *elbv2.LoadBalancer) {
					lb.Subnets[0], lb.Attributes = r.Seed.Subnets["private-a"], pairs(logsOn)
				})
			},
			func(r *rig, s *plan.Stack) {
				edit(s, "nlb", func(lb *elbv2.LoadBalancer) { lb.Subnets = r.publicSubnets() })
			},
			"nlb", "access_logs.s3.enabled: true",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, awssim.Settings{})
			s := r.elaborate()
			c.before(r, s)
			r.converge(s)
			c.edit(r, s)
			r.wantRefusal(r.pass(time.Time{}, s), plan.Invalid)
			r.wantShown(s, c.resource, c.shows)
			c.undo(r, s)
			r.converge(s)
		})
	}
}

func TestStickyGroupAndStickyRuleMayComeInOneEdit(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	s := r.elaborate()
	sticky := func(seconds int32) {
		edit(s, "weighted", func(rule *elbv2.Rule) {
			rule.Action.Forward = &elbv2.Forward{Targets: rule.Action.Forward.Targets, Sticky: seconds > 0, StickySeconds: seconds}
		})
	}
	sticky(0)
	r.converge(s)
	sticky(60)
	groupAttributes("tg", "stickiness.enabled=true")(r, s)
	// AWS refuses the group's stickiness until the rule has its own.
	r.Inject(awssim.Fault{Match: awssim.Filter{Operation: "ModifyTargetGroupAttributes"}, Code: "InvalidConfigurationRequest", Times: 1})
	r.pass(time.Time{}, s)
	r.wantShown(s, "weighted", "Enabled: true")
	r.converge(s)
	r.wantShown(s, "tg", "stickiness.enabled: true")
}

func TestALBGivesUpIPv6AlongWithItsGroup(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	s := r.simple("shop")
	edit(s, "lb", func(lb *elbv2.LoadBalancer) { lb.IPAddressType = "dualstack" })
	edit(s, "tg", func(g *elbv2.TargetGroup) { g.IPv6 = true })
	r.converge(s)
	edit(s, "lb", func(lb *elbv2.LoadBalancer) { lb.IPAddressType = "ipv4" })
	edit(s, "tg", func(g *elbv2.TargetGroup) { g.Name, g.IPv6 = "four", false })
	// AWS may refuse the address type for as long as a rule leads to the old group.
	refusal := r.Inject(awssim.Fault{Match: awssim.Filter{Operation: "SetIpAddressType"}, Code: "InvalidConfigurationRequest"})
	r.pass(time.Time{}, s)
	r.wantShown(s, "rule", "targetgroup/four/")
	refusal.Remove()
	r.converge(s)
	r.wantShown(s, "lb", "!dualstack")
	if groups := r.Snapshot().IDs("targetgroup"); len(groups) != 1 {
		t.Errorf("AWS has the groups %v", groups)
	}
}

func TestPassingErrorsAreWaitedOut(t *testing.T) {
	dropAll := func(_ *rig, s *plan.Stack) { s.Desired.Resources = nil }
	for _, c := range []struct {
		operation, code string
		// edit is made to a settled stack. Without one, the error meets the stack's creation.
		edit change
	}{
		{"DescribeTags", "TargetGroupNotFound", nil},
		{"AddTags", "TargetGroupNotFound", func(_ *rig, s *plan.Stack) {
			s.Desired.Resources[slices.IndexFunc(s.Desired.Resources, func(r plan.Resource) bool { return r.Name == "tg" })].Tags["team"] = "a"
		}},
		{"CreateListener", "TrustStoreNotReady", nil},
		{"CreateRule", "PriorityInUse", nil},
		{"CreateLoadBalancer", "InvalidSecurityGroup", nil},
		{"AuthorizeSecurityGroupIngress", "InvalidPermission.Duplicate", nil},
		{"AssociateWebACL", "WAFUnavailableEntityException", nil},
		{"GetWebACLForResource", "WAFNonexistentItemException", both()},
		{"RemoveListenerCertificates", "CertificateNotFound", onlySecondCertificate},
		{"DisassociateWebACL", "WAFNonexistentItemException", of("waf", func(a *wafv2.Association) { a.WebACLARN = new("") })},
		{"DeleteLoadBalancer", "ResourceInUse", dropAll},
		{"DeleteSecurityGroup", "InvalidGroup.InUse", dropAll},
		{"DeleteProtection", "ResourceNotFoundException", dropAll},
	} {
		t.Run(c.operation+" "+c.code, func(t *testing.T) {
			r := newRig(t, awssim.Settings{})
			s := r.elaborate()
			if c.edit != nil {
				r.converge(s)
				c.edit(r, s)
			}
			fault := r.Inject(awssim.Fault{Match: awssim.Filter{Operation: c.operation}, Code: c.code, Times: 1})
			r.converge(s)
			select {
			case <-fault.Hit():
			default:
				t.Error("the call was never made")
			}
		})
	}
}

func TestRuleThatAWSKeepsShowingOtherwiseIsWrittenEverLessOften(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	s := r.simple("shop")
	r.converge(s)
	var skipped time.Duration
	s.Lag, s.Now = 1, func() time.Time { return time.Now().Add(skipped) }
	r.Inject(awssim.Fault{Match: awssim.Filter{Operation: "DescribeRules"}, Stale: true})
	edit(s, "rule", func(rule *elbv2.Rule) { rule.Action = notFound })

	// Twenty sweeps, half a minute apart, each lead to a look at the stack, and that to another.
	var last *plan.Plan
	writes := r.writes(func() {
		for range 20 {
			r.pass(s.Now(), s)
			last = r.pass(s.Now(), s)
			skipped += 30 * time.Second
		}
	})
	r.wantRefusal(last, plan.NotConverging)
	if len(writes) > 5 {
		t.Errorf("ten minutes took the writes %v", writes)
	}
}

func TestFeaturesThatALocationLacksAreNotUsed(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	r.restart(elbv2.Weights, elbv2.ListenerTags)
	s := r.simple("shop")
	for i, resource := range s.Desired.Resources {
		if resource.Name == "80" || resource.Name == "rule" {
			s.Desired.Resources[i].Tags = nil
		}
	}
	r.converge(s)
	r.restart(elbv2.Weights, elbv2.ListenerTags)
	r.converge(&plan.Stack{Kinds: r.kinds, Now: time.Now, Desired: s.Desired, Records: s.Records})
	for _, call := range r.Calls(awssim.Filter{}) {
		tagsListener := call.Operation == "DescribeTags" && strings.Contains(call.String(), ":listener")
		if tagsListener || strings.Contains(call.String(), "ForwardConfig") {
			t.Error(call)
		}
	}
}

func TestFailedLoadBalancerIsMadeAnew(t *testing.T) {
	r := newRig(t, awssim.Settings{})
	s := r.simple("shop")
	r.converge(s)
	r.FailLoadBalancer(*id(s, "lb"))
	want := []string{"DeleteLoadBalancer", "CreateLoadBalancer", "CreateListener", "CreateRule"}
	if writes := r.writes(func() { r.converge(s) }); !slices.Equal(writes, want) {
		t.Errorf("writes = %v, want %v", writes, want)
	}
}
