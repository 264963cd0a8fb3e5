package loadbalancer

import (
	"context"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/moorline/moorline/internal/aws/elbv2"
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
	// Secrets reads past the cache, so that only Secrets that are named are read.
	Secrets client.Reader
	Facts   Facts

	// Kinds returns, for a source, the drivers of all that Expand returns.
	Kinds func(source string) []stack.Driver
	// Survey lists the values of a stack tag on resources with a cluster's UID.
	Survey func(ctx context.Context, stackTag, clusterUID string) ([]string, error)
}

// Need is a request's way to ask for a resource of a shared stack.
type Need = func(shared source.Key, kind, name string) stack.Ref

// Info starts a source's Info with what all sources of load balancers have in common.
func Info(name string) source.Info {
	return source.Info{
		Name:             name,
		PredecessorLease: binding.PredecessorLease,
		Watches:          []source.Watch{binding.Watch(name)},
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
	// A load balancer that is gone has no record. Its name starts its host name.
	for _, step := range out.Steps {
		if parts := strings.Split(step.ID, "/"); step.Kind == (elbv2.LoadBalancer{}).Kind() && len(parts) == 4 &&
			strings.HasPrefix(strings.TrimPrefix(hostname, "internal-"), strings.ToLower(parts[2])+"-") {
			return true
		}
	}
	return false
}
