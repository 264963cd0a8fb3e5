package client

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Throttle is a token bucket that some of a service's calls draw on.
type Throttle struct {
	service    string
	operations *regexp.Regexp
	perSecond  float64
	burst      int
	// each gives every operation a bucket of its own.
	each bool
	// reserve is the part of the burst that only changes of targets may use.
	reserve int
}

// limit leaves half a second's worth of the burst unused. Calls are not all equally quick to arrive, and one that
// AWS throttles for that would halve the rate.
func limit(service, operations string, perSecond float64, burst int) Throttle {
	return Throttle{service: service, operations: regexp.MustCompile(operations), perSecond: perSecond, burst: burst - int(perSecond/2)}
}

func limitEach(service, operations string, perSecond float64, burst int) Throttle {
	t := limit(service, operations, perSecond, burst)
	t.each = true
	return t
}

// sparing keeps some of the burst back, so that a change of targets finds a token while other work uses the limit up.
func (t Throttle) sparing(reserve int) Throttle {
	t.reserve = reserve
	return t
}

// published are AWS's limits for an account and region, the narrowest first. A
// call draws on all that match it. Where AWS publishes no figure, the one here
// is a cautious guess.
var published = []Throttle{
	limit("elasticloadbalancing", `^(CreateLoadBalancer|SetSubnets)$`, 0.2, 10),
	limit("elasticloadbalancing", `^(Register|Deregister)Targets$`, 4, 20),
	limit("elasticloadbalancing", `^(Create(Listener|Rule|TargetGroup)|Modify|Delete|Add|Remove|Set(Ip|Rule|Security))`, 3, 20),
	limit("elasticloadbalancing", ``, 10, 40).sparing(4),
	limitEach("ec2", `^Describe`, 20, 100),
	limitEach("ec2", `^(Create|Delete)Tags$`, 10, 100),
	limitEach("ec2", `SecurityGroup(Ingress|Egress)?$`, 5, 50),
	limitEach("wafv2", `^(Associate|Disassociate)WebACL$`, 0.5, 1),
	limitEach("wafv2", `^(GetWebACLForResource|ListResourcesForWebACL)$`, 1, 1),
	limit("wafv2", ``, 5, 10),
	limitEach("acm", `^(List|Import)Certificates?$`, 1, 5),
	limit("acm", ``, 10, 10),
	limit("shield", ``, 5, 10),
	limit("vpc-lattice", ``, 20, 100).sparing(10),
	limit("iam", ``, 15, 30),
	limit("sns", ``, 30, 60),
	limit("ecr", ``, 20, 40),
	limit("dynamodb", ``, 50, 100),
	limit("s3", ``, 100, 200),
	limit("sqs", ``, 100, 200),
}

var throttleSyntax = regexp.MustCompile(`^([^:]+):(.*)=([0-9.]+):([0-9]+)$`)

// ParseThrottle reads a limit of the form service:regex=rate:burst, where the
// service is an SDK service id, such as "Elastic Load Balancing v2".
func ParseThrottle(text string) (Throttle, error) {
	parts := throttleSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return Throttle{}, fmt.Errorf("%q is not of the form service:regex=rate:burst", text)
	}
	operations, err := regexp.Compile(parts[2])
	if err != nil {
		return Throttle{}, fmt.Errorf("%q: %w", text, err)
	}
	perSecond, _ := strconv.ParseFloat(parts[3], 64)
	burst, _ := strconv.Atoi(parts[4])
	if perSecond <= 0 || burst <= 0 {
		return Throttle{}, fmt.Errorf("%q: the rate and the burst must be numbers above zero", text)
	}
	return Throttle{service: servicePrefix(parts[1]), operations: operations, perSecond: perSecond, burst: burst}, nil
}
