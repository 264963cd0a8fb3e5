package main

import (
	"time"

	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/moorline/moorline/internal/aws/ec2/targetaccess"
	"github.com/moorline/moorline/internal/loadbalancer"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/source/noderules"
	"github.com/moorline/moorline/internal/source/targetgroupbinding"
	"github.com/moorline/moorline/internal/targets"
)

// interfaceMaxAge is how long a change to the security groups of a node's interface can go unnoticed.
const interfaceMaxAge = 10 * time.Minute

// targetSources returns the sources that serve the targets of all load balancers.
func (l *loadBalancers) targetSources(w *world) []source.Source {
	l.network = targetaccess.New(w.pool, targetaccess.Cluster{
		Name: w.place.ClusterName, VPCID: w.place.VPCID, GroupTags: l.targets.GroupTags, MaxAge: interfaceMaxAge, RevokeAfter: w.pollPeriod,
	})
	return []source.Source{
		targetgroupbinding.New(w.kube),
		noderules.New(noderules.Config{Kube: w.kube, Uncached: w.live, Events: w.events, Network: l.network, KeepApart: l.options.OpenAllPorts}),
	}
}

func (l *loadBalancers) startTargets(c *controller) error {
	lane, err := targets.Setup(c.manager, targets.Config{
		Options: l.targets, Claims: c.engine, Network: l.network,
		Backends: []targets.Backend{
			targets.ELB{Kube: c.kube, Pool: c.pool, ClusterName: c.place.ClusterName, ClusterUID: c.clusterUID, VPCID: c.place.VPCID, AllowRole: c.roles.Check},
		},
		PollPeriod: c.pollPeriod, DrainPeriod: l.drainPeriod, FailOpen: l.options.Gates.On(loadbalancer.EndpointsFailOpen),
		Events: c.events, Metrics: metrics.Registry,
	})
	if err == nil && l.targets.InjectGates {
		c.webhooks.Gates = lane.Gates
	}
	return err
}
