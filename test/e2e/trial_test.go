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
	inMoto    []func(*harness.World) []string
}

func newTrial(t *testing.T, subjects ...subject) *trial {
	newWorld := harness.New
	if slices.ContainsFunc(subjects, func(s subject) bool { return strings.Contains(s.versions[0], "gateway.networking.k8s.io") }) {
		newWorld = harness.NewWithGateways
	}
	w := &trial{World: newWorld(t), t: t, seen: awssim.Snapshot{}}
	// They carry the predecessor's tags, for another cluster's Ingress of the same name.
	tags := []elbtypes.Tag{{Key: aws.String("elbv2.k8s.aws/cluster"), Value: aws.String("other")}, {Key: aws.String("ingress.k8s.aws/stack"), Value: aws.String("shop/web")}}
	balancer, err := w.ELB.CreateLoadBalancer(w.Ctx, &elb.CreateLoadBalancerInput{Name: aws.String("foreign"), Tags: tags, Subnets: []string{w.Fixture.Subnets["public-a"], w.Fixture.Subnets["public-b"]}})
	w.Must(err)
	group, err := w.ELB.CreateTargetGroup(w.Ctx, &elb.CreateTargetGroupInput{Name: aws.String("foreign"), Tags: tags, VpcId: &w.Fixture.VPCID, Port: aws.Int32(80), Protocol: elbtypes.ProtocolEnumHttp})
	w.Must(err)
	w.foreign = []string{*balancer.LoadBalancers[0].LoadBalancerArn, *group.TargetGroups[0].TargetGroupArn}
	w.Apply(harness.App("web", 2), harness.App("api", 1))
	for _, s := range subjects {
		if w.Apply(s.setting); s.inMoto != nil {
			w.inMoto = append(w.inMoto, s.inMoto)
		}
	}
	if len(w.inMoto) > 0 {
		w.ServeResources()
	}
	handMadeGroup(w.World, "bound")
	w.AwaitRollout("deployment/web")
	w.AwaitRollout("deployment/api")
	return w
}

func (w *trial) state() []string {
	if snapshot := w.Sim.Snapshot(); !reflect.DeepEqual(snapshot, w.last) {
		maps.Copy(w.seen, snapshot)
		w.last, w.described = snapshot, harness.Describe(snapshot)
	}
	state := slices.Clone(w.described)
	for _, describe := range w.inMoto {
		state = append(state, describe(w.World)...)
	}
	return state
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

// reference returns what a run without faults has made, once it has come to rest.
func (w *trial) reference() []string {
	w.t.Helper()
	w.Eventually("there is nothing left to plan", func() error {
		if plan := w.Moorline("", "plan"); plan.Code != 0 {
			time.Sleep(200 * time.Millisecond)
			return fmt.Errorf("%+v", plan)
		}
		return nil
	})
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
