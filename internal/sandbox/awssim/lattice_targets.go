package awssim

import (
	"cmp"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/aws/aws-sdk-go-v2/service/vpclattice"
	lt "github.com/aws/aws-sdk-go-v2/service/vpclattice/types"
)

// latticeGroup is a target group of type IP; no other type is simulated.
type latticeGroup struct {
	latticeResource
	Name    string
	Config  lt.TargetGroupConfig
	targets map[string]*target
}

func (g *latticeGroup) registered() []string {
	return where(slices.Sorted(maps.Keys(g.targets)), func(key string) bool { return g.targets[key].DeregisteredAt.IsZero() })
}

// latticeTargets returns a group's targets, forgetting those that have drained.
func (r *request) latticeTargets(g *latticeGroup) map[string]*target {
	maps.DeleteFunc(g.targets, func(_ string, t *target) bool {
		return !t.DeregisteredAt.IsZero() && !r.within(r.Delays.Draining, t.DeregisteredAt)
	})
	return g.targets
}

// userOf returns the ARN of the service that forwards to a group, or "".
func (r *request) userOf(g *latticeGroup) string {
	for _, rule := range r.sim.lattice.rules {
		if slices.ContainsFunc(forwardsOf(rule.Action), func(f lt.WeightedTargetGroup) bool { return *f.TargetGroupIdentifier == g.id }) {
			return r.sim.lattice.listeners[rule.parent].parent
		}
	}
	return ""
}

func (r *request) describeLatticeGroup(g *latticeGroup) *vpclattice.GetTargetGroupOutput {
	return &vpclattice.GetTargetGroupOutput{
		Arn: &g.arn, Id: &g.id, Name: &g.Name, Type: lt.TargetGroupTypeIp, Config: new(g.Config), Status: lt.TargetGroupStatus(r.state(&g.latticeResource)),
		ServiceArns: where([]string{r.userOf(g)}, func(arn string) bool { return arn != "" }), CreatedAt: &g.created, LastUpdatedAt: new(g.updated),
	}
}

var latticeMatcher = regexp.MustCompile(`^[2-4]\d\d(-[2-4]\d\d|(,[2-4]\d\d)*)$`)

// latticeHealthCheck lays what was sent over what there is. A zero stands for the default.
func latticeHealthCheck(sent, old lt.HealthCheckConfig) (*lt.HealthCheckConfig, error) {
	number := func(sent, old *int32, byDefault int32) *int32 {
		return optional(cmp.Or(val(cmp.Or(sent, old)), byDefault))
	}
	h := &lt.HealthCheckConfig{
		Enabled: cmp.Or(sent.Enabled, old.Enabled), Path: cmp.Or(sent.Path, old.Path, new("/")), Port: number(sent.Port, old.Port, 0),
		Protocol:                   cmp.Or(sent.Protocol, old.Protocol, lt.TargetGroupProtocolHttp),
		ProtocolVersion:            cmp.Or(sent.ProtocolVersion, old.ProtocolVersion, lt.HealthCheckProtocolVersionHttp1),
		Matcher:                    cmp.Or(sent.Matcher, old.Matcher, lt.Matcher(&lt.MatcherMemberHttpCode{Value: "200"})),
		HealthCheckIntervalSeconds: number(sent.HealthCheckIntervalSeconds, old.HealthCheckIntervalSeconds, 30),
		HealthCheckTimeoutSeconds:  number(sent.HealthCheckTimeoutSeconds, old.HealthCheckTimeoutSeconds, 5),
		HealthyThresholdCount:      number(sent.HealthyThresholdCount, old.HealthyThresholdCount, 5),
		UnhealthyThresholdCount:    number(sent.UnhealthyThresholdCount, old.UnhealthyThresholdCount, 2),
	}
	if !strings.HasPrefix(*h.Path, "/") || !latticeMatcher.MatchString(matcherOf(h)) {
		return nil, latticeInvalid("A health check needs a path that starts with / and status codes from 200 to 499")
	}
	return h, nil
}

func matcherOf(h *lt.HealthCheckConfig) string { return h.Matcher.(*lt.MatcherMemberHttpCode).Value }

func createLatticeGroup(r *request, in *vpclattice.CreateTargetGroupInput) (*vpclattice.CreateTargetGroupOutput, error) {
	config, groups := val(in.Config), owned(r, r.sim.lattice.groups)
	tcp := config.Protocol == lt.TargetGroupProtocolTcp
	switch {
	case in.Type != lt.TargetGroupTypeIp || val(config.Port) < 1 || val(config.Port) > 65535 || r.VPCs[val(config.VpcIdentifier)] == nil:
		return nil, latticeInvalid("A target group needs the type IP, a port and a VPC")
	case !slices.Contains(config.Protocol.Values(), config.Protocol) || tcp && config.ProtocolVersion != "":
		return nil, latticeInvalid("The protocol must be HTTP, HTTPS or, without a protocol version, TCP")
	case slices.ContainsFunc(groups, func(g *latticeGroup) bool { return g.Name == val(in.Name) }):
		return nil, latticeConflict("A target group named %s already exists", *in.Name)
	case !tcp:
		config.ProtocolVersion = cmp.Or(config.ProtocolVersion, lt.TargetGroupProtocolVersionHttp1)
	}
	health, err := latticeHealthCheck(val(config.HealthCheck), lt.HealthCheckConfig{Enabled: new(config.ProtocolVersion == lt.TargetGroupProtocolVersionHttp1)})
	if err := cmp.Or(checkLatticeName(in.Name, "tg", 128), err, withinQuota("target groups per region", len(groups), r.Quotas.LatticeGroups)); err != nil {
		return nil, err
	}
	config.HealthCheck, config.IpAddressType = health, cmp.Or(config.IpAddressType, lt.IpAddressTypeIpv4)
	g := &latticeGroup{r.newLatticeResource("", "targetgroup", "tg", in.Tags), *in.Name, config, map[string]*target{}}
	r.sim.lattice.groups[g.arn] = g
	return reshape[vpclattice.CreateTargetGroupOutput](r.describeLatticeGroup(g)), nil
}

func getLatticeGroup(r *request, in *vpclattice.GetTargetGroupInput) (*vpclattice.GetTargetGroupOutput, error) {
	g, err := find(r, r.sim.lattice.groups, in.TargetGroupIdentifier)
	if err != nil {
		return nil, err
	}
	return r.describeLatticeGroup(g), nil
}

func listLatticeGroups(r *request, in *vpclattice.ListTargetGroupsInput) (*vpclattice.ListTargetGroupsOutput, error) {
	groups := where(owned(r, r.sim.lattice.groups), func(g *latticeGroup) bool {
		return oneOf(val(in.VpcIdentifier), "", *g.Config.VpcIdentifier) && oneOf(in.TargetGroupType, "", lt.TargetGroupTypeIp)
	})
	items, next := latticePage(r, groups, in.NextToken, in.MaxResults, func(g *latticeGroup) lt.TargetGroupSummary {
		s := reshape[lt.TargetGroupSummary](r.describeLatticeGroup(g))
		s.Port, s.Protocol, s.IpAddressType, s.VpcIdentifier = g.Config.Port, g.Config.Protocol, g.Config.IpAddressType, g.Config.VpcIdentifier
		return *s
	})
	return &vpclattice.ListTargetGroupsOutput{Items: items, NextToken: next}, nil
}

func (r *request) activeLatticeGroup(identifier *string) (*latticeGroup, error) {
	g, err := find(r, r.sim.lattice.groups, identifier)
	if err != nil {
		return nil, err
	}
	return g, r.active(&g.latticeResource)
}

func updateLatticeGroup(r *request, in *vpclattice.UpdateTargetGroupInput) (*vpclattice.UpdateTargetGroupOutput, error) {
	g, err := r.activeLatticeGroup(in.TargetGroupIdentifier)
	if err != nil {
		return nil, err
	}
	health, err := latticeHealthCheck(val(in.HealthCheck), *g.Config.HealthCheck)
	if err != nil {
		return nil, err
	}
	g.Config.HealthCheck, g.updated = health, r.now
	return reshape[vpclattice.UpdateTargetGroupOutput](r.describeLatticeGroup(g)), nil
}

func deleteLatticeGroup(r *request, in *vpclattice.DeleteTargetGroupInput) (*vpclattice.DeleteTargetGroupOutput, error) {
	g, err := find(r, r.sim.lattice.groups, in.TargetGroupIdentifier)
	switch {
	case err != nil:
		return nil, err
	case r.userOf(g) != "":
		return nil, latticeConflict("%s is in use by the service %s", g.id, r.userOf(g))
	case len(r.latticeTargets(g)) > 0:
		return nil, latticeConflict("%s has targets that are registered or draining", g.id)
	}
	err = r.startDeleting(&g.latticeResource)
	return reshape[vpclattice.DeleteTargetGroupOutput](r.describeLatticeGroup(g)), err
}

// eachTarget answers a batch call, in which every target succeeds or fails by itself.
func (r *request) eachTarget(identifier *string, targets []lt.Target, do func(g *latticeGroup, id string, port int32) error) (*vpclattice.RegisterTargetsOutput, error) {
	g, err := r.activeLatticeGroup(identifier)
	if err != nil {
		return nil, err
	}
	if len(targets) == 0 || len(targets) > 100 {
		return nil, latticeInvalid("A batch has between 1 and 100 targets")
	}
	out := &vpclattice.RegisterTargetsOutput{Successful: []lt.Target{}, Unsuccessful: []lt.TargetFailure{}}
	for _, t := range targets {
		t.Port = cmp.Or(t.Port, g.Config.Port)
		var err error
		if r.sim.lattice.targetFailures > 0 {
			r.sim.lattice.targetFailures--
			err = fail("InternalFailure", "The target could not be processed; try again")
		} else {
			err = do(g, val(t.Id), *t.Port)
		}
		if err == nil {
			out.Successful = append(out.Successful, t)
		} else {
			out.Unsuccessful = append(out.Unsuccessful, lt.TargetFailure{Id: t.Id, Port: t.Port, FailureCode: new(asError(err).Code), FailureMessage: new(asError(err).Message)})
		}
	}
	return out, nil
}

// FailLatticeTargets has the next n targets that are registered or deregistered fail inside a call that succeeds.
func (s *Sim) FailLatticeTargets(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lattice.targetFailures = n
}

func registerLatticeTargets(r *request, in *vpclattice.RegisterTargetsInput) (*vpclattice.RegisterTargetsOutput, error) {
	return r.eachTarget(in.TargetGroupIdentifier, in.Targets, func(g *latticeGroup, id string, port int32) error {
		network, key := r.VPCs[*g.Config.VpcIdentifier], targetKey(id, port)
		ranges := network.CIDR
		if g.Config.IpAddressType == lt.IpAddressTypeIpv6 {
			ranges = network.IPv6
		}
		if address, _ := netip.ParseAddr(id); !ranges.Contains(address) {
			return fail("InvalidTarget", "%s is not an %s address in %s", id, g.Config.IpAddressType, network.ID)
		}
		if slices.Contains(g.registered(), key) {
			return nil
		}
		err := withinQuota("targets per target group", len(g.registered()), r.Quotas.Targets)
		if err == nil {
			g.targets[key] = &target{ID: id, Port: port, RegisteredAt: r.now}
		}
		return err
	})
}

func deregisterLatticeTargets(r *request, in *vpclattice.DeregisterTargetsInput) (*vpclattice.DeregisterTargetsOutput, error) {
	out, err := r.eachTarget(in.TargetGroupIdentifier, in.Targets, func(g *latticeGroup, id string, port int32) error {
		t := r.latticeTargets(g)[targetKey(id, port)]
		if t == nil {
			return fail("TargetNotFound", "The target is not registered")
		}
		t.DeregisteredAt = cmp.Or(t.DeregisteredAt, r.now)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return reshape[vpclattice.DeregisterTargetsOutput](out), nil
}

func (r *request) latticeTargetStatus(g *latticeGroup, t *target) (status lt.TargetStatus, reason string) {
	switch {
	case !t.DeregisteredAt.IsZero():
		return lt.TargetStatusDraining, "DeregistrationInProgress"
	case r.userOf(g) == "":
		return lt.TargetStatusUnused, "ServiceNotInUse"
	case !*g.Config.HealthCheck.Enabled:
		return lt.TargetStatusUnavailable, "HealthCheckDisabled"
	case t.Health.State == elbtypes.TargetHealthStateEnumHealthy:
		return lt.TargetStatusHealthy, ""
	case t.Health.State == elbtypes.TargetHealthStateEnumUnhealthy:
		return lt.TargetStatusUnhealthy, "HealthCheckFailed"
	}
	return lt.TargetStatusInitial, "InitialHealthChecking"
}

func listLatticeTargets(r *request, in *vpclattice.ListTargetsInput) (*vpclattice.ListTargetsOutput, error) {
	g, err := find(r, r.sim.lattice.groups, in.TargetGroupIdentifier)
	if err != nil {
		return nil, err
	}
	targets, next := page(r, sorted(r.latticeTargets(g)), func(t *target) string { return targetKey(t.ID, t.Port) }, in.NextToken, int(min(cmp.Or(val(in.MaxResults), 100), 100)))
	return &vpclattice.ListTargetsOutput{NextToken: next, Items: each(targets, func(t *target) lt.TargetSummary {
		status, reason := r.latticeTargetStatus(g, t)
		return lt.TargetSummary{Id: &t.ID, Port: &t.Port, Status: status, ReasonCode: optional(reason)}
	})}, nil
}

// dueLatticeChecks is dueChecks for a Lattice target group, by id or ARN.
func (s *Sim) dueLatticeChecks(identifier string) map[*target]Probe {
	r, g := s.openLatticeGroup(identifier)
	if g == nil {
		return nil
	}
	due, check := map[*target]Probe{}, g.Config.HealthCheck
	for _, t := range r.latticeTargets(g) {
		status, _ := r.latticeTargetStatus(g, t)
		if !oneOf(status, lt.TargetStatusInitial, lt.TargetStatusHealthy, lt.TargetStatusUnhealthy) ||
			r.within(r.Delays.Registration, t.RegisteredAt) || r.within(r.Delays.HealthCheck, t.Health.CheckedAt) {
			continue
		}
		t.Health.CheckedAt = r.now
		due[t] = Probe{Destination: latticeDestination(t, cmp.Or(val(check.Port), t.Port)), Group: elbtypes.TargetGroup{
			HealthCheckPath: check.Path, Matcher: &elbtypes.Matcher{HttpCode: new(matcherOf(check))},
			HealthyThresholdCount: check.HealthyThresholdCount, UnhealthyThresholdCount: check.UnhealthyThresholdCount,
		}}
	}
	return due
}

func (s *Sim) openLatticeGroup(identifier string) (*request, *latticeGroup) {
	for _, g := range s.lattice.groups {
		if oneOf(identifier, g.arn, g.id) {
			return s.open(g.owner), g
		}
	}
	return nil, nil
}
