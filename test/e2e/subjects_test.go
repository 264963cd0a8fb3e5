package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/google/go-cmp/cmp"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// subject is one source's object, to be created, updated and deleted under faults.
type subject struct {
	source string
	ref    string
	// versions are its manifest before and after the update. Each has the label shard: a.
	versions [2]string
	// setting are the objects that it needs, which stay.
	setting string
	// steady returns the URL of a route that the update leaves alone, if there is one.
	steady func(*harness.World) string
	// inMoto describes what it has in moto, which the simulator's state leaves out.
	inMoto func(*harness.World) []string
}

func nlb(annotations, ports string) string {
	return fmt.Sprintf(`
apiVersion: v1
kind: Service
metadata:
  name: edge
  labels: {shard: a}
  annotations: {service.beta.kubernetes.io/aws-load-balancer-nlb-target-type: ip, service.beta.kubernetes.io/aws-load-balancer-scheme: internet-facing%s}
spec: {type: LoadBalancer, loadBalancerClass: service.k8s.aws/nlb, selector: {app: web}, ports: [{name: http, port: 80, targetPort: 8080}, %s]}`, annotations, ports)
}

var subjects = []subject{
	{
		source: "lattice-route", ref: "httproute/rooms",
		setting: `
{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: lattice, labels: {shard: a}}, spec: {controllerName: application-networking.k8s.aws/gateway-api-controller}}
---
{apiVersion: application-networking.k8s.aws/v1alpha1, kind: ServiceNetwork, metadata: {name: hotel, labels: {shard: a}}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: hotel, labels: {shard: a}}, spec: {gatewayClassName: lattice, listeners: [` + httpListener + `]}}
---
{apiVersion: application-networking.k8s.aws/v1alpha1, kind: VpcAssociationPolicy, metadata: {name: hotel, labels: {shard: a}}, spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: hotel}}}`,
		versions: [2]string{routeVersion("/old", "web"), routeVersion("/new", "api")},
		steady: func(w *harness.World) string {
			return "http://" + w.AwaitStack(stackOf("httproute/rooms"), "Ready").Status.Address + "/steady"
		},
	},
	{
		source: "sqs-queue", ref: "queue/jobs", inMoto: describeQueues,
		versions: [2]string{queueVersion(`visibilityTimeout: "60", tags: {old: "yes"}`), queueVersion(`visibilityTimeout: "90", tags: {new: "yes"}`)},
	},
	{
		source: "ingress", ref: "ingress/web",
		versions: [2]string{
			harness.Ingress("web", "label:shard=a", "/steady>web", "/old>web", "/moved>web", "tags=old=yes", "wafv2-acl-arn=${WEB_ACL_ARN}"),
			harness.Ingress("web", "label:shard=a", "/moved>api", "/steady>web", "/new>web", "inbound-cidrs=0.0.0.0/1,128.0.0.0/1", "wafv2-acl-arn=${WEB_ACL_ARN}"),
		},
		steady: func(w *harness.World) string { return "http://" + w.AwaitAddress("ingress/web") + "/steady" },
	},
	{
		source: "service", ref: "service/edge",
		versions: [2]string{
			nlb("", "{name: old, port: 81, targetPort: 8080}"),
			nlb(", service.beta.kubernetes.io/aws-load-balancer-healthcheck-interval: '20'", "{name: new, port: 82, targetPort: 8080}"),
		},
		steady: func(w *harness.World) string { return "http://" + w.AwaitAddress("service/edge") },
	},
	{
		source: "gateway-alb", ref: "gateway/door",
		setting: strings.Join([]string{
			harness.GatewayClass("alb"), harness.GatewayConfig("door", ""),
			harness.Route("HTTPRoute", "steady", "door#http", "rules: [{backendRefs: [{name: web, port: 80}]}]"),
			harness.Route("HTTPRoute", "old", "door#old", "rules: [{backendRefs: [{name: web, port: 80}]}]"),
			harness.Route("HTTPRoute", "new", "door#new", "rules: [{backendRefs: [{name: api, port: 80}]}]"),
		}, "\n---\n"),
		versions: [2]string{
			harness.Gateway("door", "alb", httpListener+", {name: old, protocol: HTTP, port: 81}", "label:shard=a"),
			harness.Gateway("door", "alb", httpListener+", {name: new, protocol: HTTP, port: 82}", "label:shard=a"),
		},
		steady: func(w *harness.World) string { return "http://" + w.AwaitAddress("gateway/door") },
	},
}

func routeVersion(path, service string) string {
	return "apiVersion: gateway.networking.k8s.io/v1\nkind: HTTPRoute\nmetadata: {name: rooms, labels: {shard: a}}\n" +
		"spec: {parentRefs: [{name: hotel}], rules: [" + pathTo("/steady", "web") + ", " + pathTo(path, service) + "]}"
}

func queueVersion(spec string) string {
	return "apiVersion: sqs.services.k8s.aws/v1alpha1\nkind: Queue\nmetadata: {name: jobs, labels: {shard: a}}\nspec: {queueName: jobs, " + spec + "}"
}

func describeQueues(w *harness.World) (state []string) {
	queues := sqs.NewFromConfig(w.AWSConfig(harness.ByHand))
	list, err := queues.ListQueues(w.Ctx, &sqs.ListQueuesInput{})
	w.Must(err)
	for _, url := range list.QueueUrls {
		attributes, err := queues.GetQueueAttributes(w.Ctx, &sqs.GetQueueAttributesInput{QueueUrl: &url, AttributeNames: []sqstypes.QueueAttributeName{"VisibilityTimeout"}})
		tags, tagsErr := queues.ListQueueTags(w.Ctx, &sqs.ListQueueTagsInput{QueueUrl: &url})
		// A queue that goes while it is read matches no state.
		if state = append(state, url); err == nil && tagsErr == nil {
			state = append(state, fmt.Sprint(attributes.Attributes, tags.Tags))
		}
	}
	return state
}

// trial is a world in which the verdict comes from AWS, the traffic and the API server, never from the controller.
type trial struct {
	*harness.World
	t *testing.T
	// foreign is a load balancer's and a target group's ARN, which no controller may write.
	foreign []string
	seen    awssim.Snapshot
	inMoto  func(*harness.World) []string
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
			w.ServeResources()
			w.inMoto = s.inMoto
		}
	}
	w.AwaitRollout("deployment/web")
	w.AwaitRollout("deployment/api")
	return w
}

func (w *trial) state() []string {
	for id, resource := range w.Sim.Snapshot() {
		w.seen[id] = resource
	}
	if w.inMoto != nil {
		return append(w.State(), w.inMoto(w.World)...)
	}
	return w.State()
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
