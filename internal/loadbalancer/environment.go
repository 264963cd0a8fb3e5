package loadbalancer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/moorline/moorline/internal/aws/acm"
	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/ec2"
	"github.com/moorline/moorline/internal/aws/elbv2"
	"github.com/moorline/moorline/internal/aws/shield"
	"github.com/moorline/moorline/internal/aws/wafv2"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/stack"
	"github.com/moorline/moorline/internal/targets/binding"
)

// Environment is what every source of load balancers works with.
type Environment struct {
	// Cluster is the cluster's name.
	Cluster string
	Options *Options
	Kube    client.Client
	Facts   Facts

	bindings binding.Store
}

// NewEnvironment returns the environment of a cluster in the pool's own account
// and region. It makes no call.
func NewEnvironment(cluster string, options *Options, pool *awsclient.Pool, bindings binding.Store) *Environment {
	var home stack.Location
	return &Environment{
		Cluster: cluster, Options: options, Kube: bindings.Kube, bindings: bindings,
		Facts: Facts{
			EC2: ec2.For(pool, home, bindings.VPCID), ELB: elbv2.For(pool, home, bindings.VPCID),
			ACM: acm.For(pool, home), WAF: wafv2.For(pool, home), Shield: shield.For(pool, home),
		},
	}
}

// Kinds returns, for a source, the drivers of all that Expand returns.
func (e *Environment) Kinds(sourceName string) []stack.Driver {
	elb := e.Facts.ELB
	return []stack.Driver{
		e.Facts.ACM.Imports(), e.Facts.EC2.SecurityGroups(), elb.TargetGroups(), e.bindings.Driver(sourceName), elb.LoadBalancers(),
		e.Facts.WAF.Associations(), e.Facts.Shield.Protections(), elb.Listeners(), elb.Rules(), elb.ALBTargets(),
	}
}

// Survey returns the stacks of which AWS holds something with the cluster's UID.
func (e *Environment) Survey(ctx context.Context, tagPrefix, clusterUID string) ([]string, error) {
	balanced, err := e.Facts.ELB.Survey(ctx, clusterUID, tagPrefix+"/stack")
	if err != nil {
		return nil, err
	}
	secured, err := e.Facts.EC2.Survey(ctx, clusterUID, tagPrefix+"/stack")
	return slices.Compact(slices.Sorted(slices.Values(append(balanced, secured...)))), err
}

// Need is a request's way to ask for a resource of a shared stack.
type Need = func(shared source.Key, kind, name string) stack.Ref

// Info starts a source's Info with what all sources of load balancers have in common.
func Info(name string) source.Info {
	return source.Info{
		Name:             name,
		PredecessorLease: binding.PredecessorLease,
		Watches:          []source.Watch{binding.Watch(name)},
		Uses:             []source.Key{{Source: binding.BackendGroupSource, ID: binding.BackendGroupStack}},
		DeployedReason:   "SuccessfullyReconciled",
		InvalidReason:    "FailedBuildModel",
		FailedReason:     "FailedDeployModel",
	}
}

// Endpoint is where clients reach a load balancer.
type Endpoint struct {
	Hostname  string
	Listeners []elbv2.Listener
}

// Endpoints returns those of a stack's load balancer and then of its frontend
// NLB. One counts once it has a listener, so that DNS is not pointed at it early.
func Endpoints(out source.Outcome) []Endpoint {
	var endpoints []Endpoint
	for _, id := range []string{loadBalancerID, frontendID} {
		record, _ := out.Record(elbv2.LoadBalancer{}.Kind(), id)
		endpoint, listening := Endpoint{Hostname: strings.ToLower(record.Outputs[elbv2.DNSName])}, false
		for _, r := range out.Translation.Resources {
			if l, ok := r.Spec.(elbv2.Listener); ok && l.LoadBalancer == stack.RefTo[elbv2.LoadBalancer](id) {
				_, exists := out.Record(l.Kind(), r.Name)
				endpoint.Listeners, listening = append(endpoint.Listeners, l), listening || exists
			}
		}
		if !listening || endpoint.Hostname == "" {
			break
		}
		endpoints = append(endpoints, endpoint)
	}
	return endpoints
}

// Published says whether a host name in the status of a member that has left
// is the stack's, and not that of whoever serves the object now.
func Published(out source.Outcome, hostname string) bool {
	for _, r := range out.Records {
		if strings.EqualFold(r.Outputs[elbv2.DNSName], hostname) {
			return true
		}
	}
	// A load balancer that is gone has no record, and a frontend NLB is named after its ALB.
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(out.Address), "internal-"), ".")
	name = name[:max(0, strings.LastIndex(name, "-"))]
	return strings.EqualFold(out.Address, hostname) || name != "" && strings.HasPrefix(hostname, fmt.Sprintf("%.28s-nlb-", name))
}
