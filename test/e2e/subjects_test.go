package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	iamtypes "github.com/aws/aws-sdk-go-v2/service/iam/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"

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
	{
		source: "gateway-nlb", ref: "gateway/port",
		setting: strings.Join([]string{
			harness.GatewayClass("nlb"), harness.GatewayConfig("port", ""),
			harness.Route("TCPRoute", "steady", "port#steady", "rules: [{backendRefs: [{name: web, port: 80}]}]"),
			harness.Route("TCPRoute", "new", "port#new", "rules: [{backendRefs: [{name: api, port: 80}]}]"),
		}, "\n---\n"),
		versions: [2]string{
			harness.Gateway("port", "nlb", "{name: steady, protocol: TCP, port: 80}", "label:shard=a"),
			harness.Gateway("port", "nlb", "{name: steady, protocol: TCP, port: 80}, {name: new, protocol: TCP, port: 82}", "label:shard=a"),
		},
		steady: func(w *harness.World) string { return "http://" + w.AwaitAddress("gateway/port") },
	},
	{
		source: "targetgroupbinding", ref: "targetgroupbinding/bound",
		versions: [2]string{bindingVersion("web", "192.0.2.0/24"), bindingVersion("api", "198.51.100.0/24")},
	},
	{
		source: "iam-role", ref: "role.iam.services.k8s.aws/shipping", inMoto: describeRoles,
		versions: [2]string{roleVersion("old"), roleVersion("new")},
	},
}

func routeVersion(path, service string) string {
	return "apiVersion: gateway.networking.k8s.io/v1\nkind: HTTPRoute\nmetadata: {name: rooms, labels: {shard: a}}\n" +
		"spec: {parentRefs: [{name: hotel}], rules: [" + pathTo("/steady", "web") + ", " + pathTo(path, service) + "]}"
}

func queueVersion(spec string) string {
	return "apiVersion: sqs.services.k8s.aws/v1alpha1\nkind: Queue\nmetadata: {name: jobs, labels: {shard: a}}\nspec: {queueName: jobs, " + spec + "}"
}

// bindingVersion binds a target group that every trial has.
func bindingVersion(service, cidr string) string {
	return fmt.Sprintf(`
apiVersion: elbv2.k8s.aws/v1beta1
kind: TargetGroupBinding
metadata: {name: bound, labels: {shard: a}}
spec:
  targetGroupName: bound
  serviceRef: {name: %s, port: 80}
  networking: {ingress: [{from: [{ipBlock: {cidr: %s}}], ports: [{port: 8080}]}]}`, service, cidr)
}

func roleVersion(word string) string {
	return fmt.Sprintf(`
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata: {name: shipping, labels: {shard: a}}
spec: {name: shipping, description: %[1]s, tags: [{key: %[1]s, value: "yes"}], assumeRolePolicyDocument: '%[2]s', inlinePolicies: {%[1]s: '%[3]s'}}`,
		word, trustEC2, allowing("s3:GetObject", "*", false))
}

func describeRoles(w *harness.World) (state []string) {
	roles := iam.NewFromConfig(w.AWSConfig(harness.ByHand))
	role, err := roles.GetRole(w.Ctx, &iam.GetRoleInput{RoleName: new("shipping")})
	if _, absent := errors.AsType[*iamtypes.NoSuchEntityException](err); absent {
		return nil
	}
	w.Must(err)
	state = []string{"role: " + aws.ToString(role.Role.Description)}
	for _, tag := range role.Role.Tags {
		state = append(state, "role tag: "+*tag.Key)
	}
	// A role that goes while it is read matches no state.
	if policies, err := roles.ListRolePolicies(w.Ctx, &iam.ListRolePoliciesInput{RoleName: role.Role.RoleName}); err == nil {
		state = append(state, fmt.Sprint("role policies: ", policies.PolicyNames))
	}
	return slices.Sorted(slices.Values(state))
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
