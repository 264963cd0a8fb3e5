package e2e

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	ga "github.com/aws/aws-sdk-go-v2/service/globalaccelerator"
	gatypes "github.com/aws/aws-sdk-go-v2/service/globalaccelerator/types"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	agav1 "github.com/moorline/moorline/api/aga/v1beta1"
	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/awssim/simtest"
	"github.com/moorline/moorline/test/harness"
)

const withAccelerators = "--feature-gates=GlobalAcceleratorController=true"

func accelerator(name, spec string) string {
	return fmt.Sprintf("apiVersion: aga.k8s.aws/v1beta1\nkind: GlobalAccelerator\nmetadata: {name: %s}\nspec: {%s}", name, spec)
}

// listenerTo returns a listener with one endpoint. Without a port, it is left to discover its own.
func listenerTo(endpoint string, ports ...int) string {
	var fields string
	for _, port := range ports {
		fields = fmt.Sprintf("protocol: TCP, portRanges: [{fromPort: %d, toPort: %[1]d}], ", port)
	}
	return "{" + fields + "endpointGroups: [{endpoints: [{" + endpoint + "}]}]}"
}

const toOrigin = "type: Service, name: origin"

var acceleratorSubject = subject{
	source: "accelerator", ref: "globalaccelerator/edge", setting: inShard(edge("origin")),
	versions: [2]string{
		inShard(accelerator("edge", "name: first, tags: {old: x}, listeners: ["+listenerTo(toOrigin, 81)+", "+listenerTo(toOrigin, 80)+"]")),
		inShard(accelerator("edge", "name: second, listeners: ["+listenerTo(toOrigin+", weight: 10", 80)+"]")),
	},
	steady: func(w *harness.World) string {
		return "http://" + awaitAccelerator(w, "edge", "AcceleratorReady").DNSName
	},
}

// awaitAccelerator waits until an object's condition Ready has the reason, and a message with all the words.
func awaitAccelerator(w *harness.World, name, reason string, words ...string) agav1.GlobalAcceleratorStatus {
	w.T().Helper()
	return harness.Await(w, "globalaccelerator/"+name, fmt.Sprintf("is %s %q", reason, words), func(obj *agav1.GlobalAccelerator) bool {
		ready := meta.FindStatusCondition(obj.Status.Conditions, "Ready")
		return ready != nil && ready.ObservedGeneration == obj.Generation && ready.Reason == reason && harness.ContainsAll(ready.Message, words)
	}).Status
}

func acceleratorAPI(w *harness.World) *ga.Client {
	return ga.NewFromConfig(w.AWSConfig(harness.ByHand), func(o *ga.Options) { o.Region = "us-west-2" })
}

// awaitEndpoints waits until the account's one endpoint group has just these, each as "ARN=weight".
func awaitEndpoints(w *harness.World, want ...string) {
	w.T().Helper()
	w.Eventually(fmt.Sprintf("the endpoints are %v", want), func() error {
		groups := w.Sim.Snapshot().IDs("endpoint-group")
		if len(groups) != 1 {
			return fmt.Errorf("the groups are %v", groups)
		}
		var got []string
		for _, e := range simtest.Must(acceleratorAPI(w).DescribeEndpointGroup(w.Ctx, &ga.DescribeEndpointGroupInput{EndpointGroupArn: &groups[0]})).EndpointGroup.EndpointDescriptions {
			got = append(got, fmt.Sprintf("%s=%d", *e.EndpointId, *e.Weight))
		}
		if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			return fmt.Errorf("they are %v", got)
		}
		return nil
	})
}

func TestAcceleratorServesThroughSlipsMovesAndRenames(t *testing.T) {
	w := harness.New(t, func(s *awssim.Settings) { s.Delays.AcceleratorChange = 300 * time.Millisecond })
	w.StartController(withAccelerators)
	fronting := func(name, ingress string) string {
		return accelerator(name, "name: shop, listeners: ["+listenerTo("type: Ingress, name: "+ingress)+"]")
	}
	balancerOf := func(id string) string { return w.ID(harness.Stack("ingress", id), "elbv2.LoadBalancer") }
	w.Apply(harness.App("web", 1), harness.Ingress("web", "/>web"), fronting("edge", "web"))
	first := awaitAccelerator(w, "edge", "AcceleratorReady")
	if first.Status != "DEPLOYED" || len(first.IPSets) != 1 || len(first.IPSets[0].IPAddresses) != 2 {
		t.Errorf("the status is %+v", first)
	}
	traffic := w.StartTraffic("http://"+first.DNSName, "")

	t.Log("A mistyped name changes nothing, and the endpoint still follows a move, which has no overlap since it is narrower.")
	w.Apply(fronting("edge", "wbe"))
	awaitAccelerator(w, "edge", "InvalidInput", "spec.listeners[0].endpointGroups[0].endpoints[0].name", "Ingress shop/wbe does not exist")
	public := balancerOf("shop/web")
	w.Apply(harness.Ingress("web", "/>web", "scheme=internal", approved))
	w.Eventually("the public load balancer is gone", func() error {
		if _, exists := w.Sim.Snapshot()[public]; exists {
			return fmt.Errorf("%s exists", public)
		}
		return nil
	})
	// The simulator refuses to delete an endpoint, which would hide an attempt that came too soon.
	relief := w.Calls(awssim.Filter{Operation: "UpdateEndpointGroup", Where: func(c awssim.Call) bool { return strings.Contains(c.String(), `"Weight":0`) }})
	attempt := w.Calls(awssim.Filter{Operation: "DeleteLoadBalancer", Resource: public})[0]
	if len(relief) == 0 || attempt.Start.Before(relief[0].Start.Add(w.Sim.Delays().AcceleratorChange)) {
		t.Errorf("%s came before the weight 0 was deployed: %v", attempt, relief)
	}
	private := balancerOf("shop/web")
	awaitEndpoints(w, private+"=128")
	w.Apply(fronting("edge", "web"))

	t.Log("In an overlap, the old side stays in without a weight.")
	grouped := func(overlap string) string {
		return harness.Ingress("web", "/>web", "scheme=internal", "group.name=team", "moorline.dev/move-overlap="+overlap)
	}
	w.Apply(grouped("1h"))
	shared := balancerOf("team")
	awaitEndpoints(w, private+"=0", shared+"=128")
	w.Apply(grouped("0s"))
	awaitEndpoints(w, shared+"=128")

	t.Log("Neither a lost Stack nor another name for the object means another accelerator.")
	w.LoseStack(harness.Stack("accelerator", "shop/edge"))
	w.Apply(fronting("rim", "web"))
	awaitAccelerator(w, "rim", "Conflict", "GlobalAccelerator shop/edge")
	w.Delete("globalaccelerator/edge")
	if last := awaitAccelerator(w, "rim", "AcceleratorReady"); last.AcceleratorARN != first.AcceleratorARN {
		t.Errorf("%s has become %s", first.AcceleratorARN, last.AcceleratorARN)
	}
	traffic.ExpectNoFailure()
	if status := w.Moorline("", "status", "-n", harness.Namespace, "globalaccelerator/rim"); !harness.ContainsAll(status.Stdout, []string{"Accelerator", "TCP:80/us-east-1"}) {
		t.Errorf("status says %+v", status)
	}

	t.Log("The accelerator lets a load balancer go, and then goes itself.")
	w.Delete("ingress/web")
	w.AwaitGone("ingress/web")
	awaitAccelerator(w, "rim", "UnresolvedEndpoint", "Ingress shop/web does not exist")
	w.Delete("globalaccelerator/rim")
	w.AwaitNoStacks()
	if left, made := w.Sim.Snapshot().IDs("accelerator"), w.Calls(awssim.Filter{Operation: "CreateAccelerator"}); len(left) > 0 || len(made) != 1 {
		t.Errorf("%v is left, of %v", left, made)
	}
}

// predecessorsAccelerator makes what the AWS Load Balancer Controller would for the object front/edge.
func predecessorsAccelerator(w *harness.World, balancer string) (arn string) {
	api := acceleratorAPI(w)
	in := &ga.CreateAcceleratorInput{Name: new("shop")}
	for key, value := range map[string]string{
		"elbv2.k8s.aws/cluster": "demo", "elbv2.k8s.aws/cluster-region": awssim.Region, "aga.k8s.aws/stack": "front/edge", "aga.k8s.aws/resource": "GlobalAccelerator",
	} {
		in.Tags = append(in.Tags, gatypes.Tag{Key: &key, Value: &value})
	}
	arn = *simtest.Must(api.CreateAccelerator(w.Ctx, in)).Accelerator.AcceleratorArn
	listener := simtest.Must(api.CreateListener(w.Ctx, &ga.CreateListenerInput{
		AcceleratorArn: &arn, Protocol: gatypes.ProtocolTcp, PortRanges: []gatypes.PortRange{{FromPort: new(int32(80)), ToPort: new(int32(80))}},
	})).Listener
	simtest.Must(api.CreateEndpointGroup(w.Ctx, &ga.CreateEndpointGroupInput{
		ListenerArn: listener.ListenerArn, EndpointGroupRegion: new(awssim.Region),
		EndpointConfigurations: []gatypes.EndpointConfiguration{{EndpointId: &balancer, ClientIPPreservationEnabled: new(true)}},
	}))
	return arn
}

func TestAcceleratorIsTakenOverAndHeals(t *testing.T) {
	w := harness.NewWithGateways(t, func(s *awssim.Settings) { s.DeletableEndpoints = true })
	w.StartController(withAccelerators, "--sync-period=1s")
	w.Apply(harness.App("web", 1), harness.GatewayClass("alb"), configuredGateway("door"), harness.Route("HTTPRoute", "all", "door", "rules: [{backendRefs: [{name: web, port: 80}]}]"),
		"apiVersion: v1\nkind: Namespace\nmetadata: {name: front}",
		gatewayObject("ReferenceGrant", "front", "from: [{group: aga.k8s.aws, kind: GlobalAccelerator, namespace: front}], to: [{group: gateway.networking.k8s.io, kind: Gateway}]"))
	door := harness.Stack("gateway-alb", "shop/door")
	balancer := w.ID(door, "elbv2.LoadBalancer")
	arn := predecessorsAccelerator(w, balancer)
	manifest := harness.In("front", accelerator("edge", "name: shop, listeners: ["+listenerTo("type: Gateway, name: door, namespace: shop")+"]"))
	if plan := w.Moorline(strings.Replace(manifest, "name: shop", "name: another", 1), "plan", "-f", "-"); !harness.ContainsAll(plan.Stdout, []string{arn, "already exists"}) {
		t.Errorf("the plan for an object that never had the finalizer is %+v", plan)
	}

	t.Log("A take-over adds one tag.")
	w.Apply(strings.Replace(manifest, "metadata:\n", "metadata:\n  finalizers: [aga.k8s.aws/resources]\n", 1))
	status := awaitAccelerator(w, "front/edge", "AcceleratorReady")
	writes, tags := w.Calls(awssim.Filter{Service: awssim.Accelerator, Writes: true}), w.Sim.Snapshot()[arn].Tags
	if status.AcceleratorARN != arn || len(writes) != 1 || len(tags) != 5 || tags["moorline.dev/cluster-uid"] == "" {
		t.Errorf("it is %+v, with the tags %v, after %v", status, tags, writes)
	}

	t.Log("What is changed by hand is put back.")
	w.AwaitQuiet(awssim.Filter{Writes: true}, 300*time.Millisecond)
	before, group := w.Sim.Snapshot(), w.Sim.Snapshot().IDs("endpoint-group")[0]
	api := acceleratorAPI(w)
	simtest.Must(api.UpdateAccelerator(w.Ctx, &ga.UpdateAcceleratorInput{AcceleratorArn: &arn, Enabled: new(false)}))
	simtest.Must(api.UpdateEndpointGroup(w.Ctx, &ga.UpdateEndpointGroupInput{EndpointGroupArn: &group, TrafficDialPercentage: new(float32(0)), EndpointConfigurations: []gatypes.EndpointConfiguration{}}))
	simtest.Must(api.CreateListener(w.Ctx, &ga.CreateListenerInput{AcceleratorArn: &arn, Protocol: gatypes.ProtocolTcp, PortRanges: []gatypes.PortRange{{FromPort: new(int32(22)), ToPort: new(int32(22))}}}))
	w.AwaitAWS(before)
	w.AwaitEvent("globalaccelerator/front/edge", "DriftRepaired")

	t.Log("The endpoint follows a load balancer that is made again.")
	simtest.Must(w.ELB.DeleteLoadBalancer(w.Ctx, &elb.DeleteLoadBalancerInput{LoadBalancerArn: &balancer}))
	w.AwaitEvent("gateway/door", "DriftRepaired", "LoadBalancer")
	// The event can come before the Stack is stored.
	w.Eventually("the Stack has the new load balancer", func() error {
		if w.ID(door, "elbv2.LoadBalancer") == balancer {
			return fmt.Errorf("it has %s", balancer)
		}
		return nil
	})
	awaitEndpoints(w, w.ID(door, "elbv2.LoadBalancer")+"=128")
	w.AwaitStatus("http://"+status.DNSName, "", 200)
	w.AwaitCondition("globalaccelerator/front/edge", moorlinev1.ReadyCondition, metav1.ConditionTrue)

	t.Log("It goes with its grant, and comes back when it is given by id.")
	w.Delete("referencegrant/front")
	awaitEndpoints(w)
	awaitAccelerator(w, "front/edge", "UnresolvedEndpoint", "add a ReferenceGrant")
	balancer = w.ID(door, "elbv2.LoadBalancer")
	w.Apply(harness.In("front", accelerator("edge", "listeners: ["+listenerTo("type: EndpointID, weight: 9, endpointID: '"+balancer+"'")+"]")))
	awaitEndpoints(w, balancer+"=9")
	if renamed := awaitAccelerator(w, "front/edge", "AcceleratorReady"); renamed.AcceleratorARN != arn {
		t.Errorf("without its spec.name it is %s", renamed.AcceleratorARN)
	}
	w.AwaitStatus("http://"+status.DNSName, "", 200)

	t.Log("The accelerator goes with its object, as it would have before the take-over.")
	w.Delete("globalaccelerator/front/edge")
	w.AwaitGone("globalaccelerator/front/edge")
	if left := w.Sim.Snapshot().IDs("accelerator"); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestDualStackAcceleratorKeepsItsAddressesInAnotherCluster(t *testing.T) {
	east := harness.New(t)
	west := east.AddCluster()
	flags := []string{withAccelerators, "--sources=ingress,accelerator", "--sync-period=1s"}
	eastern := east.StartController(flags...)
	western := west.NewController(append(flags, "--cluster-name=west")...)
	western.Name, western.PolicyFlags = "west", []string{"--adoption"}
	western.Start()
	fronting := func(addressType string) string {
		return accelerator("edge", "name: shop, ipAddressType: "+addressType+", listeners: ["+listenerTo("type: Ingress, name: web")+"]")
	}
	subnets := "subnets=" + east.Fixture.Subnets["public-a"] + "," + east.Fixture.Subnets["public-b"]
	dualStack := harness.Ingress("web", "/>web", "ip-address-type=dualstack", subnets)
	east.Apply(harness.App("web", 1), dualStack, fronting("IPV4"))
	west.Apply(harness.App("web", 1), dualStack)
	first := awaitAccelerator(east, "edge", "AcceleratorReady")

	t.Log("IPv6 addresses come beside the old ones, and are not given up without approval.")
	east.Apply(fronting("DUAL_STACK"))
	both := awaitAccelerator(east, "edge", "AcceleratorReady")
	if len(both.IPSets) != 2 || !reflect.DeepEqual(both.IPSets[0], first.IPSets[0]) || both.IPSets[1].IPAddressFamily != "IPv6" {
		t.Fatalf("%+v has become %+v", first, both)
	}
	traffic := east.StartTraffic("http://"+both.DualStackDNSName, "")
	east.Apply(fronting("IPV4"))
	awaitAccelerator(east, "edge", "Blocked", "IPv6 addresses cannot be had again", moorlinev1.AllowReplacementAnnotation)
	east.Apply(fronting("DUAL_STACK"))
	awaitAccelerator(east, "edge", "AcceleratorReady")

	t.Log("Another cluster takes it over, but only for a namespace of the same name.")
	adopting := harness.Annotated(fronting("DUAL_STACK"), moorlinev1.AdoptAnnotation, both.AcceleratorARN)
	west.Apply("apiVersion: v1\nkind: Namespace\nmetadata: {name: other}", harness.In("other", adopting))
	awaitAccelerator(west, "other/edge", "Conflict", "is not adopted", "shop/edge")
	west.Delete("globalaccelerator/other/edge")
	west.AwaitStatus("http://"+west.AwaitAddress("ingress/web"), "", 200)
	// A check that was under way could otherwise try a repair, which the policy would refuse.
	eastern.Stop()
	west.Apply(adopting)
	if adopted := awaitAccelerator(west, "edge", "AcceleratorReady"); !reflect.DeepEqual(adopted.IPSets, both.IPSets) {
		t.Errorf("%+v has become %+v", both, adopted)
	}
	endpoint := west.ID(harness.Stack("ingress", "shop/web"), "elbv2.LoadBalancer") + "=128"
	awaitEndpoints(east, endpoint)

	t.Log("The first cluster neither takes it back nor deletes it.")
	eastern.Start()
	awaitAccelerator(east, "edge", "Conflict")
	east.Delete("globalaccelerator/edge", "ingress/web")
	east.AwaitNoStacks()
	awaitEndpoints(east, endpoint)
	traffic.ExpectNoFailure()
	if made := east.Calls(awssim.Filter{Operation: "CreateAccelerator"}); len(made) != 1 {
		t.Errorf("accelerators were made by %v", made)
	}
}
