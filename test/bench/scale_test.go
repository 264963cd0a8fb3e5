package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

const groupSize = 50

// BenchmarkScale grows from 200 to 2,000 Ingresses in groups of 50, puts 50,000 pods behind them, and then lets each
// contender start on that. Moorline comes first, and so is also the one to register those pods.
func BenchmarkScale(b *testing.B) {
	c := newContender(b, nil)
	many := sized(2000)
	c.createServices(many)
	c.start(false, quiet...)
	from := 0
	for _, size := range []int{sized(200), many} {
		since, cpu := time.Now(), c.cpuSeconds()
		c.createIngresses(from, size, groupSize)
		each := float64(size - from)
		record(c, fmt.Sprintf("Growing to %d Ingresses in groups, calls for each", size), float64(len(c.calls(awssim.Filter{Since: since})))/each, "3 writes")
		record(c, fmt.Sprintf("Growing to %d Ingresses in groups, CPU ms for each", size), 1000*(c.cpuSeconds()-cpu)/each, "")
		c.checkAfresh("DescribeTargetHealth", size)
		calls := len(c.restart(quiet...))
		record(c, fmt.Sprintf("Start and full check of %d, calls for each", size), float64(calls)/float64(size), "")
		record(c, fmt.Sprintf("Start and full check of %d, CPU ms for each", size), 1000*c.cpuSeconds()/float64(size), "")
		from = size
	}
	c.kill()
	c.createReplicas(many, 25)
	// With its checks on and no rate limit, Moorline never comes to rest. It is given time for two more rounds of them.
	startAndCheck := func(operation string) {
		since := time.Now()
		c.start(false)
		c.awaitChecks(operation, since, many)
		time.Sleep(time.Minute)
	}
	measurePeak := func(occasion string, run func()) {
		c.evictBinary()
		run()
		record(c, fmt.Sprintf("Peak MiB with %d Ingresses and %d pods, %s", many, 25*many, occasion), c.mebibytes("VmHWM"), "goal 0.25 of LBC's")
		record(c, "Mapped files after "+occasion, c.mebibytes("RssFile"), "")
	}
	measurePeak("a start that replaces every target", func() { startAndCheck("DeregisterTargets") })
	const unchanged = "a start with the targets in place"
	measurePeak(unchanged, func() { startAndCheck("DescribeTargetHealth") })
	if harness.LBC.Binary() != "" {
		c.peer = &harness.LBC
		measurePeak(unchanged, func() { c.restart() })
	}
}

// BenchmarkForeign counts what 1,000 target groups of others add to a start and to a sweep.
func BenchmarkForeign(b *testing.B) {
	c := newContender(b, nil)
	c.createServices(50)
	c.start(false)
	c.createIngresses(0, 50, 1)
	measure := func() (start, sweep int) {
		calls := c.restart("--sweep-period=15s", "--sync-period=24h")
		printOperations(calls)
		since := time.Now()
		c.await("a sweep has run", func() bool { return len(c.calls(awssim.Filter{Since: since})) > 0 })
		time.Sleep(3 * time.Second)
		return len(calls), len(c.calls(awssim.Filter{Since: since}))
	}
	elsewhere, err := c.EC2.CreateVpc(c.Ctx, &ec2.CreateVpcInput{CidrBlock: new("10.1.0.0/16")})
	c.Must(err)
	start, sweep := measure()
	for _, place := range []struct{ name, vpcID string }{{"another", *elsewhere.Vpc.VpcId}, {"our", c.Fixture.VPCID}} {
		c.inParallel(1000, func(i int) error {
			_, err := c.ELB.CreateTargetGroup(c.Ctx, &elb.CreateTargetGroupInput{Name: new(fmt.Sprint(place.name, i)), VpcId: &place.vpcID, Port: aws.Int32(80), Protocol: elbtypes.ProtocolEnumHttp})
			return err
		})
		crowdedStart, crowdedSweep := measure()
		record(c, "Calls that 1,000 foreign target groups in "+place.name+" VPC add to a start", float64(crowdedStart-start), "2.5")
		record(c, "Calls that 1,000 foreign target groups in "+place.name+" VPC add to a sweep", float64(crowdedSweep-sweep), "2.5")
		start, sweep = crowdedStart, crowdedSweep
	}
}

// BenchmarkChurn creates, edits and deletes Ingresses beside 50 that stay, for 20 minutes, and then watches the
// controller at rest.
func BenchmarkChurn(b *testing.B) {
	c := newContender(b, nil)
	c.createServices(60)
	c.follow(c.StartController("--sweep-period=5s", "--sync-period=30s"))
	c.createIngresses(0, 50, 1)
	round := 0
	churn := func(period time.Duration) (heap, goroutines float64) {
		for start := time.Now(); time.Since(start) < period; round++ {
			name, app := fmt.Sprint("churn", round), 50+round%10
			c.Apply(harness.Ingress(name, "/>"+appName(app)))
			c.AwaitAddress("ingress/" + name)
			c.Apply(harness.Ingress(name, "/>"+appName(app), "/more>"+appName(0)))
			c.Must(c.Kube.Update(c.Ctx, slice(round%50, 2+round/50%3)))
			time.Sleep(time.Second)
			c.Delete("ingress/" + name)
			c.AwaitGone("ingress/" + name)
		}
		// The least of many samples is the heap just after a collection, and the goroutines between checks.
		heap, goroutines = 1e12, 1e12
		for range 90 {
			time.Sleep(500 * time.Millisecond)
			heap, goroutines = min(heap, c.ours.Metric("go_memstats_heap_alloc_bytes")/(1<<20)), min(goroutines, c.ours.Metric("go_goroutines"))
		}
		return heap, goroutines
	}
	for _, stage := range []struct {
		period time.Duration
		name   string
	}{{2 * time.Minute, "2 minutes"}, {9 * time.Minute, "11 minutes"}, {9 * time.Minute, "20 minutes"}} {
		heap, goroutines := churn(stage.period)
		record(c, "Live heap in MiB after "+stage.name+" of churn", heap, "")
		record(c, "Goroutines after "+stage.name+" of churn", goroutines, "")
	}
	record(c, "Ingresses created, edited and deleted in that time", float64(round), "")

	writes := countWrites(c.ours)
	time.Sleep(time.Minute)
	record(c, "Kubernetes writes at rest over two full checks, Lease renewals aside", float64(writes()), "0")
}
