package e2e

// This file tries what can happen in the middle of a move.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/test/harness"
)

const (
	// longOverlap keeps a move in its overlap until the annotation goes.
	longOverlap = moorlinev1.MoveOverlapAnnotation + "=1h"
	// unhealthy has every health check fail.
	unhealthy = "healthcheck-path=/status/500"
)

// mover is an Ingress that clients follow through a move.
type mover struct {
	*harness.World
	*harness.Follower
	name, ref string
	// first is its address before the move, and held what it had there.
	first string
	held  holdings
}

func startMover(w *harness.World, name string, parts ...string) mover {
	m := mover{World: w, name: name, ref: "ingress/" + name}
	m.edit(parts...)
	m.Follower = w.Follow(published(w, m.ref), "/", dnsLag)
	m.first, m.held = w.AwaitAddress(m.ref), holdingsOf(w, m.stack())
	return m
}

func (m mover) stack() string { return harness.Stack("ingress", "shop/"+m.name) }

func (m mover) edit(parts ...string) {
	if !slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(part, ">") }) {
		parts = append(parts, "/>web")
	}
	m.Apply(harness.Ingress(m.name, parts...))
}

// awaitPhase waits until the Ingress's own condition has a phase and some words. With no phase, it waits for the move's end.
func (m mover) awaitPhase(phase moorlinev1.MovePhase, words ...string) {
	m.T().Helper()
	harness.Await(m.World, m.ref, fmt.Sprintf("is in the phase %q with %q", phase, words), func(ing *networkingv1.Ingress) bool {
		c := meta.FindStatusCondition(moorlinev1.AnnotatedStatus(ing).Conditions, moorlinev1.MovingCondition)
		if c == nil {
			return phase == ""
		}
		return c.Reason == string(phase) && harness.ContainsAll(c.Message, words)
	})
}

// finish waits for the move's end, and checks how many addresses the Ingress has had and whether the last is the first.
func (m mover) finish(addresses int, returned bool) {
	m.T().Helper()
	m.Eventually(fmt.Sprintf("%s has had %d addresses", m.ref, addresses), func() error {
		if had := m.Addresses(); len(had) != addresses || (had[len(had)-1] == m.first) != returned {
			return fmt.Errorf("it has had %v", had)
		}
		return nil
	})
	if m.awaitPhase(""); returned {
		m.Eventually("the old side is as it was", m.held.unchanged)
	} else {
		m.Eventually("the old side is gone", m.held.gone)
	}
	m.ExpectNoFailure()
}

// midway returns scenarios for one way to move, given the edit that asks for the nth new side.
func midway(prefix string, to func(name string, n int) string) map[string]func(*testing.T, *harness.World) {
	start := func(w *harness.World, name string, parts ...string) (mover, string) {
		return startMover(w, prefix+"-"+name, parts...), to(prefix+"-"+name, 1)
	}
	return map[string]func(*testing.T, *harness.World){
		"undone in the overlap": func(_ *testing.T, w *harness.World) {
			m, away := start(w, "undone")
			m.edit(away, longOverlap)
			m.awaitPhase(moorlinev1.Overlapping, "the old side serves until")
			m.Eventually("clients have the new address", func() error {
				if len(m.Addresses()) < 2 {
					return errors.New("they have not")
				}
				return nil
			})
			m.edit()
			m.finish(3, true)
		},
		"never healthy, and undone": func(_ *testing.T, w *harness.World) {
			m, away := start(w, "sick")
			m.edit(away, unhealthy)
			m.awaitPhase(moorlinev1.Building, "Service shop/web:80 has no healthy target")
			w.AwaitEvent(m.ref, "MoveStalled", "no healthy target")
			m.edit()
			m.finish(1, true)
		},
		"a missing backend, and a second edit": func(_ *testing.T, w *harness.World) {
			m, away := start(w, "typo")
			m.edit(away, "/>wbe")
			m.awaitPhase(moorlinev1.Building, "wbe does not exist")
			m.edit(to(m.name, 2))
			m.finish(2, false)
		},
		"a second edit in the overlap": func(_ *testing.T, w *harness.World) {
			m, away := start(w, "twice")
			m.edit(away, longOverlap)
			m.awaitPhase(moorlinev1.Overlapping)
			m.edit(to(m.name, 2))
			m.finish(3, false)
		},
		"with a backend that has no pods": func(_ *testing.T, w *harness.World) {
			m, away := start(w, "idle", "/idle>idle", "/>web")
			m.edit(away, "/idle>idle", "/>web")
			m.finish(2, false)
		},
		"to fewer clients": func(_ *testing.T, w *harness.World) {
			m, away := start(w, "narrow")
			m.ExpectNoFailure()
			m.edit(away, longOverlap, "inbound-cidrs=10.0.0.0/8")
			w.Eventually("the old side is gone", m.held.gone)
		},
		"to a security group that admits fewer": func(_ *testing.T, w *harness.World) {
			m, away := start(w, "guarded")
			m.ExpectNoFailure()
			m.edit(away, longOverlap, "security-groups="+securityGroupFor(w, m.name, "10.0.0.0/8"), "manage-backend-security-group-rules=true")
			w.Eventually("the old side is gone", m.held.gone)
		},
		"deleted in the overlap": func(_ *testing.T, w *harness.World) {
			m, away := start(w, "deleted")
			m.edit(away, longOverlap)
			m.awaitPhase(moorlinev1.Overlapping)
			m.ExpectNoFailure()
			w.Delete(m.ref)
			w.AwaitGone(m.ref)
			w.Must(m.held.gone())
		},
		"its Stack is lost": func(_ *testing.T, w *harness.World) {
			m, away := start(w, "lost")
			m.edit(away, unhealthy)
			m.awaitPhase(moorlinev1.Building, "no healthy target")
			w.LoseStack(m.stack())
			w.AwaitStack(m.stack(), map[string]string{"group": "Blocked", "name": "MoveStalled"}[prefix])
			m.edit(away)
			m.finish(2, false)
		},
	}
}

func TestAnythingMayHappenInTheMiddleOfAMove(t *testing.T) {
	t.Parallel()
	for way, to := range map[string]func(string, int) string{
		"group": func(name string, n int) string { return fmt.Sprintf("group.name=%s-%d", name, n) },
		"name":  func(name string, n int) string { return fmt.Sprintf("load-balancer-name=%s-%d", name, n) },
	} {
		t.Run(way, func(t *testing.T) {
			w := harness.New(t)
			baseline := w.Sim.Snapshot()
			w.Apply(harness.App("web", 1), harness.App("idle", 0))
			w.StartController(moveOverlap)
			sideBySide(t, w, midway(way, to))
			w.Eventually("nothing is left of any old side", func() error { return atRest(w, baseline) })
		})
	}
}

func TestOldSideIsLookedAfterForAsLongAsItServes(t *testing.T) {
	w := harness.New(t)
	baseline := w.Sim.Snapshot()
	w.Apply(harness.App("web", 1), harness.App("api", 1),
		harness.Ingress("namer", "/namer>web", "group.name=pair", "label:shard=a"), harness.Ingress("other", "/other>web", "group.name=pair", "label:shard=a"))
	w.StartController(moveOverlap, quickChecks, "--watch-selectors=shard=a")
	w.StartController(moveOverlap, quickChecks, "--watch-selectors=shard=b")
	stack, old := harness.Stack("ingress", "pair"), "http://"+w.AwaitAddress("ingress/namer")
	held := holdingsOf(w, stack)
	edit := func(shard string, parts ...string) string {
		return harness.Ingress("namer", append(parts, "/namer>web", "group.name=pair", "load-balancer-name=next", "label:shard="+shard)...)
	}
	preview := w.Moorline(edit("a"), "plan", "-f", "-", "-n", harness.Namespace)
	if want := []string{"+ create elbv2.LoadBalancer LoadBalancer (replacement)", "- delete elbv2.LoadBalancer", "move (building)", "only when the new one is healthy"}; !harness.ContainsAll(preview.Stdout, want) {
		t.Errorf("the plan lacks some of %q: %+v", want, preview)
	}

	// A name that is taken keeps the new side from being built at all.
	taken, err := w.ELB.CreateLoadBalancer(w.Ctx, &elb.CreateLoadBalancerInput{Name: new("next"), Subnets: []string{w.Fixture.Subnets["public-a"], w.Fixture.Subnets["public-b"]}})
	w.Must(err)
	w.Apply(edit("a", longOverlap, approved))
	namer := mover{World: w, ref: "ingress/namer"}
	namer.awaitPhase(moorlinev1.Building, "already exists")
	for _, command := range [][]string{{"plan"}, {"status", "ingress/namer", "-n", harness.Namespace}} {
		if shown := w.Moorline("", command[0], command[1:]...); !harness.ContainsAll(shown.Stdout, []string{"move (building)", "already exists"}) {
			t.Errorf("%s does not show the move: %+v", command[0], shown)
		}
	}

	t.Log("The neighbour's edit reaches the old side, which heals and follows its pods.")
	w.Apply(harness.Ingress("other", "/other>web", "/more>api", "group.name=pair", "label:shard=a"))
	w.AwaitStatus(old+"/more", "", 200)
	for id, resource := range held.then {
		if strings.Contains(id, ":listener-rule/") && strings.Contains(resource.Config, "/namer") {
			_, err = w.ELB.DeleteRule(w.Ctx, &elb.DeleteRuleInput{RuleArn: &id})
			w.Must(err)
		}
	}
	w.AwaitEvent("ingress/namer", "DriftRepaired")
	first := w.AwaitStatus(old+"/namer", "", 200).Echo.Pod
	w.Delete("pod/" + first)
	w.Eventually("another pod answers", func() error {
		if answer, err := w.Request(old+"/namer", ""); err != nil || answer.Status != 200 || answer.Echo.Pod == first {
			return fmt.Errorf("%+v, %w", answer, err)
		}
		return nil
	})
	w.AwaitRollout("deployment/web")

	t.Log("Another shard takes over in the overlap, and ends the move.")
	follower := w.Follow(published(w, "ingress/other"), "/more", dnsLag)
	_, err = w.ELB.DeleteLoadBalancer(w.Ctx, &elb.DeleteLoadBalancerInput{LoadBalancerArn: taken.LoadBalancers[0].LoadBalancerArn})
	w.Must(err)
	namer.awaitPhase(moorlinev1.Overlapping)
	w.Apply(harness.Ingress("other", "/other>web", "/more>api", "group.name=pair", "label:shard=b"), edit("b", longOverlap))
	harness.Await(w, stack, "is the other shard's", func(s *moorlinev1.Stack) bool {
		return s.Status.Claim != nil && strings.Contains(s.Status.Claim.Scope, "shard=b")
	})
	w.AwaitStatus(old+"/namer", "", 200)
	w.Apply(edit("b"))
	w.Eventually("the old side is gone", held.gone)
	w.Eventually("nothing is left of it", func() error { return atRest(w, baseline) })
	follower.ExpectNoFailure()
	for _, reason := range []string{"MoveBuilding", "MoveOverlapping", "Moved"} {
		w.AwaitEvent("ingress/namer", reason)
	}
}

func TestMoveWaitsForApprovalWhereItMust(t *testing.T) {
	w := harness.New(t)
	baseline := w.Sim.Snapshot()
	w.Apply(harness.App("web", 1))
	w.StartController(moveOverlap)
	sideBySide(t, w, map[string]func(*testing.T, *harness.World){
		"a new scheme, with nothing of the edit applied meanwhile": func(_ *testing.T, w *harness.World) {
			m := startMover(w, "closes", "inbound-cidrs=0.0.0.0/1,128.0.0.0/1")
			m.edit("scheme=internal", longOverlap)
			w.AwaitEvent(m.ref, "scheme", "a move to another address", "allow-replacement")
			w.Must(m.held.unchanged())
			m.ExpectNoFailure()
			m.edit("scheme=internal", longOverlap, approved)
			w.Eventually("the public side is gone without an overlap", m.held.gone)
			w.AwaitStatus("http://"+w.AwaitAddress(m.ref), "", 200)
		},
		"a name that both would need": func(_ *testing.T, w *harness.World) {
			m := startMover(w, "named", "load-balancer-name=kept", "scheme=internal")
			m.edit("load-balancer-name=kept")
			w.AwaitEvent(m.ref, "before its successor exists", `cannot both have the name "kept"`, "allow-replacement")
			w.Must(m.held.unchanged())
			m.ExpectNoFailure()
			m.edit("load-balancer-name=kept", approved)
			w.Eventually("the old side is gone", m.held.gone)
			w.Follow(published(w, m.ref), "/", dnsLag).ExpectNoFailure()
		},
		"a name that the next group would need": func(_ *testing.T, w *harness.World) {
			m := startMover(w, "joins", "load-balancer-name=mine")
			m.edit("load-balancer-name=mine", "group.name=next")
			w.AwaitEvent(m.ref, "cannot serve it for as long as this side does", "allow-replacement")
			w.Must(m.held.unchanged())
			m.ExpectNoFailure()
			m.edit("load-balancer-name=mine", "group.name=next", approved)
			w.Eventually("the old side is gone", m.held.gone)
			w.AwaitStatus("http://"+w.AwaitStack(harness.Stack("ingress", "next"), "Ready").Status.Address, "", 200)
		},
	})
	w.Eventually("nothing is left of any old side", func() error { return atRest(w, baseline) })
}

func awaitClaim(w *harness.World, stack, shard string) {
	w.T().Helper()
	harness.Await(w, stack, "is held by the shard "+shard, func(s *moorlinev1.Stack) bool {
		return s.Status.Claim != nil && s.Status.Claim.Scope == "shard="+shard
	})
}

func TestAnotherShardGoesOnWithWhatIsUnderWay(t *testing.T) {
	w := harness.New(t, laggingTargets)
	baseline := w.Sim.Snapshot()
	w.Apply(harness.App("web", 1), colours(1))
	next := w.NewController(moveOverlap, longTargetOverlap, "--watch-selectors=shard=b")
	startAll(w.NewController(moveOverlap, longTargetOverlap, "--watch-selectors=shard=a"), next)
	const onA, onB = "label:shard=a", "label:shard=b"
	sideBySide(t, w, map[string]func(*testing.T, *harness.World){
		"a new side that is being built": func(_ *testing.T, w *harness.World) {
			m := startMover(w, "built", onA)
			m.edit(onA, "load-balancer-name=built", unhealthy)
			m.awaitPhase(moorlinev1.Building, "no healthy target")
			m.edit(onB, "load-balancer-name=built", unhealthy)
			awaitClaim(w, m.stack(), "b")
			m.edit(onB, "load-balancer-name=built")
			m.finish(2, false)
		},
		"one edit that names another group and another shard": func(_ *testing.T, w *harness.World) {
			m := startMover(w, "both", onA)
			m.edit(onB, "group.name=elsewhere")
			m.finish(2, false)
		},
		"former targets": func(t *testing.T, w *harness.World) {
			m := startMover(w, "former", onA, "/>blue")
			ref := "targetgroupbinding/" + w.ID(m.stack(), "TargetGroupBinding")
			awaitHealthy(w, w.ID(m.stack(), "elbv2.TargetGroup"), 1)
			selectApp(w, "blue", "gren")
			before := awaitStandIns(w, ref, 1).Status.Handover
			m.edit(onB, "/>blue")
			awaitMetric(w, next, "moorline_targets", 1, "state=former")
			if after := awaitStandIns(w, ref, 1).Status.Handover; !after.Until.Equal(&before.Until) {
				t.Errorf("the handover %+v has become %+v", before, after)
			}
			selectApp(w, "blue", "green")
			awaitOnly(w, "http://"+m.first, "green", "8080")
			awaitStandIns(w, ref, 0)
			m.ExpectNoFailure()
		},
	})
	w.Eventually("nothing is left of any old side", func() error { return atRest(w, baseline) })
}
