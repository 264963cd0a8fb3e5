package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

const fleetSize = 200

// BenchmarkFleet creates 200 Ingresses with an ALB each, restarts the controller under AWS's rate limits, and
// changes endpoints while it checks them all.
func BenchmarkFleet(b *testing.B) {
	forEachContender(b, func(c *contender) {
		c.createServices(fleetSize + 2)
		var flags []string
		if c.name == moorline {
			flags = quiet
		}
		c.start(false, flags...)
		c.createIngresses(0, 1, 1)
		record(c, "AWS calls to start and create the first Ingress, polls aside", float64(len(c.calls(awssim.Filter{Where: notPoll}))), "")
		since := time.Now()
		c.createIngresses(1, fleetSize+1, 1)
		creation := c.calls(awssim.Filter{Since: since, Where: notPoll})
		record(c, "AWS calls for each of 200 more, polls aside", float64(len(creation))/fleetSize, "9")
		printOperations(creation)
		record(c, "MiB after creating them", c.mebibytes("VmRSS"), "")

		groups := c.targetGroups()
		restart := time.Now()
		c.start(true)
		c.Apply(harness.Ingress("newcomer", "/>"+appName(fleetSize+1)))
		latencies := c.changeEndpointsOneByOne(groups, restart)
		record(c, "Endpoint change to AWS call during a restart's full check, median ms", latencies[len(latencies)/2], "")
		record(c, "Endpoint change to AWS call during a restart's full check, p99 ms", latencies[len(latencies)*99/100-1], "")
		c.changeEndpointsAtOnce()

		created := awssim.Filter{Operation: "CreateSecurityGroup", Since: restart}
		c.await("the new Ingress is begun", func() bool { return len(c.calls(created)) > 0 })
		begun := c.calls(created)[0].Start
		ahead := c.calls(awssim.Filter{Since: restart, Where: func(call awssim.Call) bool { return call.Start.Before(begun) && !isTargetWrite(call) }})
		record(c, "Calls ahead of a new Ingress just after a restart with 200", float64(len(ahead)), "23")
		printOperations(ahead)
		record(c, "Seconds until that Ingress is begun", begun.Sub(restart).Seconds(), "")
		record(c, "MiB with 200 Ingresses after that restart", c.mebibytes("VmRSS"), "")
	})
}

// notPoll leaves out the look at load balancers that are still provisioning.
func notPoll(call awssim.Call) bool {
	in, ok := call.Input.(*elb.DescribeLoadBalancersInput)
	return !ok || len(in.LoadBalancerArns) == 0
}

// targetGroups returns the ARNs by the names of their Services.
func (c *contender) targetGroups() map[string]string {
	groups := map[string]string{}
	for arn, resource := range c.Sim.Snapshot() {
		if resource.Kind == "targetgroup" {
			groups[strings.TrimPrefix(resource.Tags["ingress.k8s.aws/stack"], harness.Namespace+"/")] = arn
		}
	}
	return groups
}

func isTargetWrite(call awssim.Call) bool {
	return strings.HasSuffix(call.Operation, "egisterTargets") && call.ErrorCode == ""
}

// changeEndpointsOneByOne returns the sorted times in ms from a write to an EndpointSlice to the call that follows.
// The pace is within AWS's limit, so the time is the controller's own and the API server's.
func (c *contender) changeEndpointsOneByOne(groups map[string]string, restart time.Time) (latencies []float64) {
	c.await("the controller leads", func() bool { return len(c.calls(awssim.Filter{Service: awssim.ELB, Since: restart})) > 0 })
	written := make([]time.Time, 100)
	for i := range written {
		written[i] = time.Now()
		c.Must(c.Kube.Update(c.Ctx, slice(100+i, 2+2*(i%2))))
		time.Sleep(500 * time.Millisecond)
	}
	for i, at := range written {
		filter := awssim.Filter{Resource: groups[appName(100+i)], Since: at, Where: isTargetWrite}
		c.await("a target has changed", func() bool { return len(c.calls(filter)) > 0 })
		latencies = append(latencies, float64(c.calls(filter)[0].Start.Sub(at).Microseconds())/1000)
	}
	slices.Sort(latencies)
	return latencies
}

func (c *contender) changeEndpointsAtOnce() {
	// The buckets fill up again.
	time.Sleep(6 * time.Second)
	start := time.Now()
	c.inParallel(100, func(i int) error { return c.Kube.Update(c.Ctx, slice(i, 2+2*(i%2))) })
	var writes []awssim.Call
	c.await("all targets have changed", func() bool {
		writes = c.calls(awssim.Filter{Since: start, Where: func(call awssim.Call) bool {
			return isTargetWrite(call) && !strings.Contains(fmt.Sprint(call.Resources), appName(fleetSize+1))
		}})
		return len(writes) >= 100
	})
	var removed time.Time
	for _, call := range writes {
		if call.Operation == "DeregisterTargets" {
			removed = call.Start
		}
	}
	// AWS allows a burst of 20 and then 4 a second.
	record(c, "100 Services changing at once, seconds until the last", writes[len(writes)-1].Start.Sub(start).Seconds(), "20")
	record(c, "100 Services changing at once, seconds until the 50 deregistrations", removed.Sub(start).Seconds(), "7.5")
}
