package targets

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/ec2"
	"github.com/moorline/moorline/internal/aws/elbv2/registry"
	"github.com/moorline/moorline/internal/plan"
)

type elbGroup struct {
	empty bool
	registry.Group
	backend *ELB
	at      plan.Location
	api     *registry.Registry
	// ranges are the VPC's; they are read when first needed.
	ranges *[]netip.Prefix

	mu sync.Mutex
	// zones holds the zone that an address is registered with, which its deregistration must repeat.
	zones map[Target]string
	// corrected holds, for each placement that was expected and refused, the one that AWS took instead.
	corrected map[placement]placement
}

// placement is how an address's zone is given to AWS.
type placement int

const (
	// detected leaves it out, which is for an address in one of the VPC's subnets.
	detected placement = iota
	// allZones is for any other address.
	allZones
	// ownZone is for such an address where an ALB's group has cross-zone load balancing off.
	ownZone
)

func (p placement) of(e Endpoint) registry.Target {
	zones := [...]string{detected: "", allZones: registry.AllZones, ownZone: e.Zone}
	return registry.Target{ID: e.ID, Port: e.Port, Zone: zones[p], ServerID: e.ServerID.String()}
}

func (e *ELB) group(at plan.Location, group registry.Group) *elbGroup {
	group.VPCID = cmp.Or(group.VPCID, e.VPCID)
	return &elbGroup{Group: group, backend: e, at: at, api: registry.For(e.Pool, at), zones: map[Target]string{}, corrected: map[placement]placement{}}
}

func (g *elbGroup) Info() GroupInfo {
	return GroupInfo{
		ARN: g.ARN, Instances: g.TargetType == string(v1beta1.TargetTypeInstance), IPv6: g.IPAddressType == string(v1beta1.TargetIPv6),
		UDP: registry.CarriesOnlyUDP(g.Protocol), QUIC: registry.IsQUIC(g.Protocol), Empty: g.empty,
	}
}

func targetIn(t registry.Target) Target {
	return Target{ID: canonicalID(t.ID), Port: t.Port, ServerID: parseServerID(t.ServerID)}
}

func (g *elbGroup) Targets(ctx context.Context) (map[Target]Health, error) {
	listed, err := g.api.Targets(ctx, g.ARN)
	g.mu.Lock()
	defer g.mu.Unlock()
	health := make(map[Target]Health, len(listed))
	for _, h := range listed {
		t := targetIn(h.Target)
		if !strings.HasPrefix(t.ID, "i-") {
			g.zones[t] = awsclient.Shared(h.Zone)
		}
		health[t] = Health{Serving: h.Serving, Starting: h.Starting, Unused: h.Unused, WrongZone: h.WrongZone, Reason: h.Reason, Message: h.Description}
	}
	return health, translate(err)
}

func (g *elbGroup) Register(ctx context.Context, endpoints []Endpoint) error {
	var inside, outside []Endpoint
	for _, e := range endpoints {
		switch inVPC, err := g.inVPC(ctx, e); {
		case err != nil:
			return err
		case inVPC:
			inside = append(inside, e)
		default:
			outside = append(outside, e)
		}
	}
	if err := g.registerAs(ctx, inside, detected); err != nil {
		return translate(err)
	}
	return translate(g.registerAs(ctx, outside, allZones))
}

// registerAs tries the other placements if AWS refuses the expected one, since only AWS knows for sure: a pod on a
// node may be on an overlay network, and an address in the VPC's ranges may be in none of its subnets.
func (g *elbGroup) registerAs(ctx context.Context, endpoints []Endpoint, expected placement) error {
	if len(endpoints) == 0 {
		return nil
	}
	first := g.placementFor(expected)
	others := slices.DeleteFunc([]placement{detected, allZones, ownZone}, func(p placement) bool { return p == first })
	var refusal error
	for _, p := range append([]placement{first}, others...) {
		err := g.register(ctx, awsclient.Map(endpoints, p.of))
		if err == nil {
			g.mu.Lock()
			g.corrected[expected] = p
			g.mu.Unlock()
		}
		if !registry.IsWrongZone(err) {
			return err
		}
		refusal = cmp.Or(refusal, err)
	}
	return refusal
}

func (g *elbGroup) placementFor(expected placement) placement {
	g.mu.Lock()
	defer g.mu.Unlock()
	p, ok := g.corrected[expected]
	if ok {
		return p
	}
	return expected
}

func (g *elbGroup) register(ctx context.Context, targets []registry.Target) error {
	g.mu.Lock()
	for _, t := range targets {
		g.zones[targetIn(t)] = t.Zone
	}
	g.mu.Unlock()
	return g.api.Register(ctx, g.ARN, targets)
}

// NeedsRead is true of what may have been registered with a zone.
func (g *elbGroup) NeedsRead(e Endpoint) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return !g.onOwnNode(e) || g.zones[e.Target] == registry.AllZones || g.corrected[detected] != detected
}

func (g *elbGroup) onOwnNode(e Endpoint) bool {
	return g.VPCID == g.backend.VPCID && InstanceID(e.Node) != ""
}

// inVPC is a guess, which spares the usual pod a read.
func (g *elbGroup) inVPC(ctx context.Context, e Endpoint) (bool, error) {
	address, err := netip.ParseAddr(e.ID)
	if err != nil || g.onOwnNode(e) {
		return true, nil
	}
	if g.ranges == nil {
		ranges, err := ec2.For(g.backend.Pool, g.at, g.backend.VPCID).RangesOf(ctx, g.VPCID)
		// Another account's VPC may be hidden from us, and the cluster's pods are not in it.
		hidden := plan.ReasonOf(err) == plan.AccessDenied || awsclient.IsCode(err, "InvalidVpcID.NotFound")
		tolerated := hidden && g.VPCID != g.backend.VPCID
		if err != nil && !tolerated {
			return false, err
		}
		g.ranges = &ranges
	}
	return slices.ContainsFunc(*g.ranges, func(r netip.Prefix) bool { return r.Contains(address) }), nil
}

func (g *elbGroup) Deregister(ctx context.Context, targets []Target) error {
	placed := make([]registry.Target, len(targets))
	g.mu.Lock()
	for i, t := range targets {
		placed[i] = registry.Target{ID: t.ID, Port: t.Port, Zone: g.zones[t], ServerID: t.ServerID.String()}
	}
	g.mu.Unlock()
	if err := g.api.Deregister(ctx, g.ARN, placed); err != nil {
		return translate(err)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, t := range targets {
		delete(g.zones, t)
	}
	return nil
}

func translate(err error) error {
	if errors.Is(err, registry.ErrNoGroup) {
		return ErrNoGroup
	}
	return err
}
