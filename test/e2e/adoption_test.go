package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/google/go-cmp/cmp"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

const (
	adopt     = moorlinev1.AdoptAnnotation + "="
	originTag = "moorline.dev/origin"
)

// loan is an owner's load balancer, with what it was like before any controller saw it.
type loan struct {
	ownersALB
	w     *harness.World
	found awssim.Snapshot
}

func lend(w *harness.World, name string) loan {
	l := loan{ownersALB: makeOwnersALB(w, name), w: w}
	l.found = l.state()
	w.Eventually("the owner's load balancer serves", l.servesItsOwner)
	return l
}

// state returns the load balancer with its listeners, its rules and its owner's security group.
func (l loan) state() awssim.Snapshot {
	snapshot := l.w.Sim.Snapshot()
	maps.DeleteFunc(snapshot, func(id string, _ awssim.Resource) bool {
		return id != l.securityGroup && !strings.Contains(id, "/app/"+l.name+"/")
	})
	return snapshot
}

func (l loan) asFound() error {
	if diff := cmp.Diff(l.found, l.state()); diff != "" {
		return fmt.Errorf("(-found +now)\n%.1500s", diff)
	}
	return nil
}

func (l loan) specIn(snapshot awssim.Snapshot) elbtypes.LoadBalancer {
	var config struct {
		Spec struct {
			SecurityGroups    []string
			AvailabilityZones []elbtypes.AvailabilityZone
		}
	}
	if resource, exists := snapshot[l.arn]; exists {
		l.w.Must(json.Unmarshal([]byte(resource.Config), &config))
	}
	return elbtypes.LoadBalancer{SecurityGroups: config.Spec.SecurityGroups, AvailabilityZones: config.Spec.AvailabilityZones}
}

// servesItsOwner checks the owner's security group, subnets, listeners, rule and default action.
func (l loan) servesItsOwner() error {
	then, now := l.specIn(l.found), l.specIn(l.state())
	if !slices.Contains(now.SecurityGroups, l.securityGroup) || len(now.AvailabilityZones) != len(then.AvailabilityZones) {
		return fmt.Errorf("it has the security groups %v and %d subnets", now.SecurityGroups, len(now.AvailabilityZones))
	}
	for path, want := range map[string]int{":8443/": 418, "/theirs": 202, "/anything": 418} {
		if err := l.answers(path, want); err != nil {
			return err
		}
	}
	return nil
}

func (l loan) answers(path string, status int) error {
	answer, err := l.w.Request(l.url+path, "")
	if err == nil && answer.Status != status {
		return fmt.Errorf("%s answers %d and not %d", path, answer.Status, status)
	}
	return err
}

// awaitBorrowed waits until a path of ours is served beside the owner's.
func (l loan) awaitBorrowed(path string) {
	awaitWhile(l.w, "the owner is served", l.servesItsOwner, path+" is served on a borrowed load balancer", func() error {
		if origin := l.state()[l.arn].Tags[originTag]; origin != "borrowed" {
			return fmt.Errorf("its origin is %q", origin)
		}
		return l.answers(path, 200)
	})
}

// giveBack deletes the last object that uses the load balancer.
func (l loan) giveBack(ref string) {
	l.w.Delete(ref)
	l.w.AwaitGone(ref)
	l.w.Must(l.asFound())
}

func startAllowingAdoption(w *harness.World, namespaces string, flags ...string) *harness.Controller {
	c := w.NewController(append(flags, "--allow-adoption="+namespaces, quickChecks)...)
	c.PolicyFlags = []string{"--adoption"}
	c.Start()
	return c
}

func TestLoadBalancerMadeElsewhereIsOnlyEverBorrowed(t *testing.T) {
	w := harness.NewWithGateways(t)
	w.Apply(harness.App("web", 1), harness.GatewayClass("alb"), namespaceWith("team-a", ""), namespaceWith("stranger", ""), harness.In("team-a", harness.App("web", 1)))
	w.AwaitEndpoints("web")
	startAllowingAdoption(w, "shop,team-*")
	clock := addBystander(w)

	sideBySide(t, w, map[string]func(*testing.T, *harness.World){
		"not without the operator's leave": func(_ *testing.T, w *harness.World) {
			l := lend(w, "forbidden")
			w.Apply(harness.In("stranger", harness.Ingress("by-name", "/ours>web", adopt+l.name)),
				harness.In("stranger", harness.Ingress("by-true", "/ours>web", adopt+"true", "load-balancer-name="+l.name)))
			for _, ref := range []string{"ingress/stranger/by-name", "ingress/stranger/by-true"} {
				awaitWhile(w, "it is as it was found", l.asFound, "the adoption is refused", warned(w, ref, "--allow-adoption"))
			}
			clock.throughout(w, "nothing is made for the stranger", unwritten(w, mentioning("stranger/by-")))
			w.Delete("ingress/stranger/by-name")
			l.giveBack("ingress/stranger/by-true")
		},
		"after the annotation has gone": func(_ *testing.T, w *harness.World) {
			l := lend(w, "unannotated")
			w.Apply(harness.In("team-a", harness.Ingress("unannotated", "/ours>web", adopt+l.name)))
			l.awaitBorrowed("/ours")
			w.Apply(harness.In("team-a", harness.Ingress("unannotated", "/edited>web")))
			l.awaitBorrowed("/edited")
			clock.throughout(w, "the owner is served", l.servesItsOwner)
			l.giveBack("ingress/team-a/unannotated")
		},
		"after the annotated member has gone": func(_ *testing.T, w *harness.World) {
			l := lend(w, "grouped")
			w.Apply(harness.Ingress("first", "/first>web", "group.name=guests", adopt+l.name))
			l.awaitBorrowed("/first")
			w.Apply(harness.Ingress("second", "/second>web", "group.name=guests"))
			l.awaitBorrowed("/second")
			w.Delete("ingress/first")
			w.AwaitGone("ingress/first")
			clock.throughout(w, "the owner is served", l.servesItsOwner)
			l.giveBack("ingress/second")
		},
		"after the annotation and the Stack have gone": func(_ *testing.T, w *harness.World) {
			l, stack := lend(w, "forgotten"), harness.Stack("ingress", "shop/forgotten")
			w.Apply(harness.Ingress("forgotten", "/ours>web", adopt+"true", "load-balancer-name="+l.name))
			l.awaitBorrowed("/ours")
			w.Apply(harness.Ingress("forgotten", "/edited>web"))
			l.awaitBorrowed("/edited")
			w.AwaitStack(stack, "Ready")
			w.LoseStack(stack)
			w.AwaitStack(stack, "Ready")
			clock.throughout(w, "the owner is served", l.servesItsOwner)
			l.giveBack("ingress/forgotten")
		},
		"by a Gateway": func(_ *testing.T, w *harness.World) {
			l := lend(w, "gated")
			w.Apply(harness.GatewayConfig("gated", ""), harness.Gateway("gated", "alb", httpListener, adopt+l.name), routeForPath("gated", "gated", "/ours"))
			l.awaitBorrowed("/ours")
			l.giveBack("gateway/gated")
		},
		"by one stack at a time": func(_ *testing.T, w *harness.World) {
			l := lend(w, "contested")
			w.Apply(harness.Ingress("early", "/early>web", adopt+l.name))
			l.awaitBorrowed("/early")
			w.AwaitStack(harness.Stack("ingress", "shop/early"), "Ready")
			untouched := unwritten(w, awssim.Filter{Since: time.Now(), Resource: "/app/" + l.name + "/"})
			w.Apply(harness.In("team-a", harness.Ingress("late", "/late>web", adopt+l.name, `listen-ports=[{"HTTP": 81}]`)))
			awaitConflict(w, harness.Stack("ingress", "team-a/late"), untouched)
			clock.throughout(w, "the load balancer is left to the first", untouched)
			w.Delete("ingress/team-a/late")
			w.AwaitGone("ingress/team-a/late")
			l.giveBack("ingress/early")
		},
		"not in place of an Ingress's own": func(_ *testing.T, w *harness.World) {
			l, stack := lend(w, "second"), harness.Stack("ingress", "shop/housed")
			w.Apply(harness.Ingress("housed", "/ours>web"))
			own := w.ID(stack, "elbv2.LoadBalancer")
			bothStay := unwritten(w, awssim.Filter{Operation: "DeleteLoadBalancer", Where: func(c awssim.Call) bool { return c.Resources[0] == own || c.Resources[0] == l.arn }})
			for _, asking := range [][]string{{adopt + "true", "load-balancer-name=" + l.name}, {adopt + l.name}} {
				w.Apply(harness.Ingress("housed", append(asking, "/ours>web")...))
				clock.throughout(w, "neither load balancer is deleted", bothStay)
				w.Must(l.servesItsOwner())
			}
			w.AwaitStatus("http://"+w.AwaitAddress("ingress/housed")+"/ours", "", 200)
			l.giveBack("ingress/housed")
		},
		"not if it does not exist": func(_ *testing.T, w *harness.World) {
			nothingMade := unwritten(w, mentioning("shop/hopeful"))
			w.Apply(harness.Ingress("hopeful", "/ours>web", adopt+"mistyped"))
			awaitWhile(w, "nothing is made", nothingMade, "the name is reported", warned(w, "ingress/hopeful", "mistyped"))
			clock.throughout(w, "nothing is made", nothingMade)
		},
	})
}

// mentioning selects the calls whose input has a text, such as a stack's id in a tag.
func mentioning(text string) awssim.Filter {
	return awssim.Filter{Where: func(c awssim.Call) bool { return c.Write && strings.Contains(c.String(), text) }}
}

func awaitConflict(w *harness.World, stack string, untouched func() error) {
	awaitWhile(w, "the load balancer is untouched", untouched, "the adoption is refused", hasReason(w, stack, "Conflict"))
}

func TestLoadBalancerOfALiveStackIsNeverAdopted(t *testing.T) {
	w := harness.New(t)
	w.Apply(harness.App("web", 1), namespaceWith("copycat", ""), harness.In("copycat", harness.App("web", 1)))
	w.AwaitEndpoints("web")
	startAllowingAdoption(w, "*")
	clock := addBystander(w)

	scenarios := map[string]func(*testing.T, *harness.World){}
	for name, c := range map[string]struct{ source, manifest, adopt string }{
		"alb-by-true": {"ingress", harness.Ingress("alb-by-true", "/>web", "load-balancer-name=alb-by-true"), "true"},
		"alb-by-name": {"ingress", harness.Ingress("alb-by-name", "/>web", "load-balancer-name=alb-by-name"), "alb-by-name"},
		"nlb-by-true": {"service", nlbService("nlb-by-true", "", "name: nlb-by-true", "nlb-target-type: ip", "scheme: internet-facing"), "true"},
	} {
		scenarios[name] = func(_ *testing.T, w *harness.World) {
			owner := typo{stack: harness.Stack(c.source, "shop/"+name), manifest: c.manifest}
			url := owner.serve(w)
			w.AwaitStack(owner.stack, "Ready")
			untouched := unwritten(w, awssim.Filter{Since: time.Now(), Resource: "/" + name + "/"})
			w.Apply(harness.In("copycat", harness.Annotated(c.manifest, moorlinev1.AdoptAnnotation, c.adopt)))
			awaitConflict(w, harness.Stack(c.source, "copycat/"+name), untouched)
			w.Delete(c.source + "/copycat/" + name)
			w.AwaitGone(c.source + "/copycat/" + name)
			clock.throughout(w, "the load balancer is untouched", untouched)
			w.AwaitStack(owner.stack, "Ready")
			w.AwaitStatus(url, "", 200)
		}
	}
	sideBySide(t, w, scenarios)
}

// Retagging stands for a second cluster, which has the same manifest and adopts the load balancer in its turn.
func TestAdoptionHappensOnceUnlessItIsAskedForAnew(t *testing.T) {
	w := harness.New(t)
	// A second cluster would have a backend security group of its own, and leave this one's alone.
	c := startAllowingAdoption(w, "shop", "--enable-backend-security-group=false")
	url := ingress.serve(w)
	balancer := w.ID(ingress.stack(), "elbv2.LoadBalancer")
	isOurs := func() error {
		if w.Sim.Snapshot()[balancer].Tags["moorline.dev/cluster-uid"] == "another-cluster" {
			return fmt.Errorf("%s is the other cluster's", balancer)
		}
		return hasReason(w, ingress.stack(), "Ready")()
	}
	c.Stop()
	w.Forget(ingress.ref)
	w.RetagCluster("another-cluster")
	c.Start()
	w.Apply(ingress.manifest("web", adopt+"true"))
	w.Eventually("the load balancer is adopted", isOurs)

	c.Stop()
	w.RetagCluster("another-cluster")
	untouched := unwritten(w, awssim.Filter{Since: time.Now(), Resource: balancer})
	c.Start()
	awaitConflict(w, ingress.stack(), untouched)
	w.Consistently("the load balancer is left to the other cluster", 2*time.Second, untouched)

	// The mistake in the second annotation shows when the controller has seen the first one go.
	w.Apply(ingress.manifest("web", "sheme=internal"))
	w.AwaitEvent(ingress.ref, "sheme")
	w.Apply(ingress.manifest("web", adopt+"true"))
	w.Eventually("the load balancer is adopted anew", isOurs)
	w.AwaitStatus(url, "", 200)
}
