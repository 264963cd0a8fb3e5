// Package targetaccess lets load balancers reach their targets: it finds the security group that guards a pod or
// a node, and is the resource kind for the rules that open it. It imports only aws/client, aws/ec2, aws/inventory
// and plan.
package targetaccess

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/moorline/moorline/internal/aws/client"
	ec2kinds "github.com/moorline/moorline/internal/aws/ec2"
	"github.com/moorline/moorline/internal/plan"
)

// ruleDescription is on every rule of ours, and also on those of every other cluster's controller.
const ruleDescription = "elbv2.k8s.aws/targetGroupBinding=shared"

// Rule is one inbound rule on a security group that is not ours.
type Rule struct {
	GroupID string
	// Protocol is tcp or udp.
	Protocol         string
	FromPort, ToPort int32
	// Source is an address range without host bits, or a security group.
	Source string
}

// Kind implements plan.Spec.
func (Rule) Kind() string { return "ec2.TargetRule" }

const ruleFormat = "%s %s %d-%d from %s"

// Key implements plan.Keyed. It is also the rule's id and name.
func (r Rule) Key() string {
	return fmt.Sprintf(ruleFormat, r.GroupID, r.Protocol, r.FromPort, r.ToPort, r.Source)
}

// ParseRule is the inverse of [Rule.Key].
func ParseRule(key string) (r Rule, ok bool) {
	_, err := fmt.Sscanf(key, ruleFormat, &r.GroupID, &r.Protocol, &r.FromPort, &r.ToPort, &r.Source)
	return r, err == nil
}

func (r Rule) sameButForPorts(other Rule) bool {
	return r.GroupID == other.GroupID && r.Protocol == other.Protocol && r.Source == other.Source
}

// Covers reports whether r admits all that other does.
func (r Rule) Covers(other Rule) bool {
	return r.sameButForPorts(other) && r.FromPort <= other.FromPort && other.ToPort <= r.ToPort
}

// replaces reports whether either rule is the other with its range of ports widened or narrowed.
func (r Rule) replaces(other Rule) bool {
	return r.sameButForPorts(other) && r.FromPort <= other.ToPort && other.FromPort <= r.ToPort
}

func (r Rule) found() plan.Found[Rule] { return plan.Found[Rule]{ID: r.Key(), Spec: r} }

func (r Rule) permissions() []types.IpPermission {
	p := ec2kinds.Permission{Protocol: r.Protocol, FromPort: r.FromPort, ToPort: r.ToPort, Source: r.Source, Description: ruleDescription}
	return []types.IpPermission{p.IPPermission()}
}

// rulesOf returns a group's inbound rules, each with whether it has [ruleDescription].
func rulesOf(group types.SecurityGroup) map[Rule]bool {
	rules := map[Rule]bool{}
	for _, p := range ec2kinds.Flatten(group.IpPermissions) {
		rules[Rule{aws.ToString(group.GroupId), p.Protocol, p.FromPort, p.ToPort, p.Source}] = p.Description == ruleDescription
	}
	return rules
}

// Rules returns the kind for the rules in the cluster's VPC. One stack holds them all.
func (n *Network) Rules() plan.Driver { return plan.NewDriver(&n.rules) }

// Covering returns a rule with our description that admits all that want does, or else want.
func (n *Network) Covering(ctx context.Context, want Rule) (Rule, error) {
	groups, err := n.securityGroupsByID(ctx, []string{want.GroupID})
	for _, group := range groups {
		for r, described := range rulesOf(group) {
			if described && r.Covers(want) {
				return r, err
			}
		}
	}
	return want, err
}

// RulesIn returns the inbound rules of some security groups, whoever made them.
func (n *Network) RulesIn(ctx context.Context, groupIDs []string) (rules []Rule, err error) {
	groups, err := n.securityGroupsByID(ctx, groupIDs)
	for _, group := range groups {
		rules = slices.AppendSeq(rules, maps.Keys(rulesOf(group)))
	}
	return rules, err
}

// RuleQuota is [ec2kinds.Client.RuleQuota].
func (n *Network) RuleQuota(ctx context.Context) (int, error) { return n.vpc.RuleQuota(ctx) }

type ruleKind struct {
	*Network

	mu sync.Mutex
	// missing are the wanted rules that the last read did not show and that have not been made since.
	missing []Rule
	// revocableAt holds when each unwanted rule may be revoked.
	revocableAt map[Rule]time.Time
}

func (*ruleKind) Traits() plan.Traits {
	return plan.Traits{Proof: plan.ByParent, Listed: true, Communal: true, Grants: true}
}

// groupsFor returns the VPC's security groups, and those of nodes in a peered VPC that the stack has rules for.
func (k *ruleKind) groupsFor(ctx context.Context, q plan.Query[Rule]) ([]types.SecurityGroup, error) {
	groups, err := k.securityGroups(ctx, filter("vpc-id", k.VPCID))
	if err != nil {
		return nil, err
	}
	elsewhere := sets.New(client.Map(q.Wanted, func(w plan.Wanted[Rule]) string { return w.Spec.GroupID })...)
	for _, record := range q.Records {
		r, ok := ParseRule(record.Name)
		if ok {
			elsewhere.Insert(r.GroupID)
		}
	}
	for _, group := range groups {
		elsewhere.Delete(aws.ToString(group.GroupId))
	}
	more, err := k.securityGroupsByID(ctx, elsewhere.UnsortedList())
	return append(groups, more...), err
}

func (k *ruleKind) Observe(ctx context.Context, q plan.Query[Rule]) ([]plan.Found[Rule], error) {
	groups, err := k.groupsFor(ctx, q)
	if err != nil {
		return nil, err
	}
	known := k.gatherEvidence(q, groups)
	absent := sets.New(known.wanted...)
	var all []plan.Found[Rule]
	for _, group := range groups {
		for r, described := range rulesOf(group) {
			// Someone else's rule serves while it is wanted. The read before a deletion no longer shows it.
			ours := described && known.proves(r)
			if ours || absent.Has(r) {
				all = append(all, r.found())
				absent.Delete(r)
			}
		}
	}
	slices.SortFunc(all, func(a, b plan.Found[Rule]) int { return strings.Compare(a.ID, b.ID) })

	k.mu.Lock()
	defer k.mu.Unlock()
	k.missing = slices.DeleteFunc(slices.Clone(known.wanted), func(r Rule) bool { return !absent.Has(r) })
	for _, r := range known.wanted {
		delete(k.revocableAt, r)
	}
	return all, nil
}

func (k *ruleKind) Sweep(ctx context.Context, known []plan.Found[Rule], since time.Time) ([]plan.Found[Rule], error) {
	var ids []string
	for _, f := range known {
		ids = append(ids, f.Spec.GroupID)
	}
	groups, err := k.securityGroupsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	exists := map[Rule]bool{}
	for _, group := range groups {
		for r := range rulesOf(group) {
			exists[r] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(known), func(f plan.Found[Rule]) bool { return !exists[f.Spec] }), nil
}

func (k *ruleKind) Create(ctx context.Context, want Rule, _ plan.Creation) (plan.Found[Rule], error) {
	_, err := k.api.AuthorizeSecurityGroupIngress(ctx, &ec2.AuthorizeSecurityGroupIngressInput{GroupId: &want.GroupID, IpPermissions: want.permissions()})
	err = client.IgnoreCodes(err, "InvalidPermission.Duplicate")
	if err != nil {
		return plan.Found[Rule]{}, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.missing = slices.DeleteFunc(k.missing, func(r Rule) bool { return r == want })
	return want.found(), nil
}

// Update is never called: a rule that differs is another rule.
func (*ruleKind) Update(_ context.Context, u plan.Update[Rule]) error {
	return plan.Refuse(plan.Invalid, "the rule %s cannot be changed", u.ID)
}

// mayRevoke never lets a rule go before its own replacement exists. That could cut off every load balancer at once.
func (k *ruleKind) mayRevoke(r Rule) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	i := slices.IndexFunc(k.missing, r.replaces)
	if i >= 0 {
		return plan.Wait(0, "the rule %s", k.missing[i].Key())
	}
	_, ok := k.revocableAt[r]
	if !ok {
		k.revocableAt[r] = time.Now().Add(k.RevokeAfter)
	}
	left := time.Until(k.revocableAt[r])
	if left > 0 {
		return plan.Wait(left, "the last requests that it admits")
	}
	delete(k.revocableAt, r)
	return nil
}

func (k *ruleKind) Delete(ctx context.Context, r plan.Removal[Rule]) error {
	if err := k.mayRevoke(r.Spec); err != nil {
		return err
	}
	err := k.vpc.Revoke(ctx, r.Spec.GroupID, r.Spec.permissions())
	if !client.IsCode(err, ec2kinds.UnknownRule) {
		return client.IgnoreCodes(err, "InvalidGroup.NotFound")
	}
	// Either the rule is gone already, or AWS did not recognise it.
	left, readErr := k.Sweep(ctx, []plan.Found[Rule]{r.Found}, time.Now())
	if len(left) == 0 {
		return readErr
	}
	return fmt.Errorf("AWS still shows the rule, and does not revoke it; if that lasts, revoke it yourself: %w", err)
}
