package e2e

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/google/go-cmp/cmp"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// trial is a world in which the verdict comes from AWS, the traffic and the API server, never from the controller.
type trial struct {
	*harness.World
	t *testing.T
	// foreign is a load balancer's and a target group's ARN, which no controller may write.
	foreign []string
	seen    awssim.Snapshot
	// last is the latest snapshot and described its description, which is slow to make.
	last      awssim.Snapshot
	described []string
	// watched is the subject whose resources in moto are part of the state. Reading them all would be slow.
	watched subject
	estate  estate
	// latticeGroup is the ARN that LATTICE_GROUP stands for.
	latticeGroup string
	zone         hostedZone
}

func newTrial(t *testing.T, subjects ...subject) *trial {
	newWorld := harness.New
	if slices.ContainsFunc(subjects, func(s subject) bool {
		return strings.HasPrefix(s.source, "gateway") || strings.HasPrefix(s.source, "lattice")
	}) {
		newWorld = harness.NewWithGateways
	}
	w := &trial{World: newWorld(t), t: t}
	w.estate = estate{w.World, t, uniqueName()}
	w.prepare(subjects...)
	return w
}

// prepare makes the foreign resources, the apps and what the subjects need.
func (w *trial) prepare(subjects ...subject) {
	w.seen = awssim.Snapshot{}
	// They carry the predecessor's tags, for another cluster's Ingress of the same name.
	tags := []elbtypes.Tag{{Key: aws.String("elbv2.k8s.aws/cluster"), Value: aws.String("other")}, {Key: aws.String("ingress.k8s.aws/stack"), Value: aws.String("shop/web")}}
	balancer, err := w.ELB.CreateLoadBalancer(w.Ctx, &elb.CreateLoadBalancerInput{Name: aws.String("foreign"), Tags: tags, Subnets: []string{w.Fixture.Subnets["public-a"], w.Fixture.Subnets["public-b"]}})
	w.Must(err)
	group, err := w.ELB.CreateTargetGroup(w.Ctx, &elb.CreateTargetGroupInput{Name: aws.String("foreign"), Tags: tags, VpcId: &w.Fixture.VPCID, Port: aws.Int32(80), Protocol: elbtypes.ProtocolEnumHttp})
	w.Must(err)
	w.foreign = []string{*balancer.LoadBalancers[0].LoadBalancerArn, *group.TargetGroups[0].TargetGroupArn}
	w.Apply(harness.App("web", 2), harness.App("api", 1))
	if slices.ContainsFunc(subjects, func(s subject) bool { return s.inMoto != nil }) {
		w.ServeResources()
	}
	for _, s := range subjects {
		if w.Apply(s.setting); s.byHand != nil {
			s.byHand(w)
		}
	}
	w.AwaitRollout("deployment/web")
	w.AwaitRollout("deployment/api")
}

// Apply also fills in the placeholders of an estate, and LATTICE_GROUP.
func (w *trial) Apply(manifests ...string) {
	w.t.Helper()
	w.World.Apply(w.fillIn(strings.Join(manifests, "\n---\n")))
}

func (w *trial) fillIn(manifests string) string {
	return strings.ReplaceAll(w.estate.expand(manifests), "LATTICE_GROUP", w.latticeGroup)
}

func (w *trial) state() []string {
	if snapshot := w.Sim.Snapshot(); !reflect.DeepEqual(snapshot, w.last) {
		maps.Copy(w.seen, snapshot)
		w.last, w.described = snapshot, harness.Describe(snapshot)
	}
	if w.watched.inMoto == nil {
		return w.described
	}
	return slices.Concat(w.described, w.watched.inMoto(w.estate))
}

// awaitState waits until AWS is in the state and stays there. between is called meanwhile.
func (w *trial) awaitState(what string, want []string, between func()) {
	w.t.Helper()
	var since time.Time
	w.Eventually(what, func() error {
		between()
		if diff := cmp.Diff(want, w.state()); diff != "" {
			since = time.Time{}
			return fmt.Errorf("(-fault-free +now)\n%s", diff)
		}
		if since.IsZero() {
			since = time.Now()
		}
		if time.Since(since) < 100*time.Millisecond {
			return fmt.Errorf("only since %s", since)
		}
		return nil
	})
}

func (w *trial) hasNothingToPlan() error {
	plan := w.Moorline("", "plan")
	// Some subjects have a route for a listener that their other version has.
	errorCount := strings.Count(plan.Stdout, "error: ")
	onlyRoutesWait := errorCount > 0 && errorCount == strings.Count(plan.Stdout, "has no listener with the sectionName")
	isAtRest := onlyRoutesWait && strings.Contains(plan.Stdout, "no changes")
	if plan.Code != 0 && !isAtRest {
		time.Sleep(200 * time.Millisecond)
		return fmt.Errorf("%+v", plan)
	}
	return nil
}

// reference returns what a run without faults has made, once it has come to rest.
func (w *trial) reference() []string {
	w.t.Helper()
	w.Eventually("there is nothing left to plan", w.hasNothingToPlan)
	w.AwaitSettled(0)
	w.AwaitQuiet(awssim.Filter{Writes: true}, 500*time.Millisecond)
	return w.state()
}

func (w *trial) expectNoHarm(what string, since time.Time) {
	w.t.Helper()
	if overlaps := w.History(since, w.seen).Overlaps(); len(overlaps) > 0 {
		w.t.Fatalf("%s: two writers at once:\n%s", what, strings.Join(overlaps, "\n"))
	}
	for _, id := range w.foreign {
		if calls := w.Calls(awssim.Filter{Writes: true, Resource: id, Since: since}); len(calls) > 0 {
			w.t.Fatalf("%s: a foreign resource was written: %v", what, calls)
		}
	}
}
