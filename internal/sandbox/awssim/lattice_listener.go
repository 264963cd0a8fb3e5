package awssim

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/vpclattice"
	lt "github.com/aws/aws-sdk-go-v2/service/vpclattice/types"
)

// defaultRulePriority is that of the rule which holds a listener's default action.
const defaultRulePriority = 99999

type latticeListener struct {
	latticeResource
	Name     string
	Port     int32
	Protocol lt.ListenerProtocol
}

type latticeRule struct {
	latticeResource
	Name     string
	Priority int32
	Match    lt.RuleMatch
	Action   lt.RuleAction
}

func (r *latticeRule) isDefault() bool { return r.Priority == defaultRulePriority }

// latticeRulesOf returns a listener's rules in the order of evaluation, which ends with the default rule.
func (r *request) latticeRulesOf(l *latticeListener) []*latticeRule {
	rules := childrenOf(l.arn, r.sim.lattice.rules)
	slices.SortFunc(rules, func(a, b *latticeRule) int { return cmp.Compare(a.Priority, b.Priority) })
	return rules
}

func (r *request) defaultRule(l *latticeListener) *latticeRule {
	rules := r.latticeRulesOf(l)
	return rules[len(rules)-1]
}

func (r *request) describeLatticeListener(l *latticeListener) *vpclattice.GetListenerOutput {
	s := r.sim.lattice.services[l.parent]
	return &vpclattice.GetListenerOutput{
		Arn: &l.arn, Id: &l.id, Name: &l.Name, Port: &l.Port, Protocol: l.Protocol, DefaultAction: r.defaultRule(l).Action,
		ServiceArn: &s.arn, ServiceId: &s.id, CreatedAt: &l.created, LastUpdatedAt: new(l.updated),
	}
}

func forwardsOf(action lt.RuleAction) []lt.WeightedTargetGroup {
	if forward, ok := action.(*lt.RuleActionMemberForward); ok {
		return forward.Value.TargetGroups
	}
	return nil
}

// latticeGroupsOf returns the ids of the target groups that a service forwards to, leaving out one rule.
func (r *request) latticeGroupsOf(serviceARN string, except *latticeRule) (ids []string) {
	for _, rule := range r.sim.lattice.rules {
		if rule != except && strings.HasPrefix(rule.arn, serviceARN+"/") {
			ids = append(ids, each(forwardsOf(rule.Action), func(g lt.WeightedTargetGroup) string { return *g.TargetGroupIdentifier })...)
		}
	}
	return ids
}

// checkLatticeAction also puts the action in the form in which it is read back: ids for ARNs, and weights filled in.
func (r *request) checkLatticeAction(action lt.RuleAction, serviceARN string, protocol lt.ListenerProtocol, replaced *latticeRule) error {
	passthrough := protocol == lt.ListenerProtocolTlsPassthrough
	if fixed, ok := action.(*lt.RuleActionMemberFixedResponse); ok {
		if passthrough || !oneOf(val(fixed.Value.StatusCode), 404, 500) {
			return latticeInvalid("A fixed response needs an HTTP or HTTPS listener and the status 404 or 500")
		}
		return nil
	}
	forwards := forwardsOf(action)
	if len(forwards) == 0 || len(forwards) > 10 {
		return latticeInvalid("An action forwards to between 1 and 10 target groups")
	}
	var ids []string
	for i, forward := range forwards {
		g, err := r.activeLatticeGroup(forward.TargetGroupIdentifier)
		switch {
		case err != nil:
			return err
		case slices.Contains(ids, g.id) || val(forward.Weight) < 0 || val(forward.Weight) > 999:
			return latticeInvalid("A target group is named once in an action, with a weight from 0 to 999")
		case passthrough != (g.Config.Protocol == lt.TargetGroupProtocolTcp),
			protocol == lt.ListenerProtocolHttp && g.Config.ProtocolVersion != lt.TargetGroupProtocolVersionHttp1:
			return latticeInvalid("A %s listener cannot forward to %s, whose protocol is %s %s", protocol, g.id, g.Config.Protocol, g.Config.ProtocolVersion)
		case !oneOf(r.userOf(g), "", serviceARN):
			return latticeConflict("%s is in use by another service", g.id)
		}
		ids = append(ids, g.id)
		forwards[i] = lt.WeightedTargetGroup{TargetGroupIdentifier: &g.id, Weight: cmp.Or(forward.Weight, new(int32(100)))}
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(ids, r.latticeGroupsOf(serviceARN, replaced)...))))
	return withinQuota("target groups per service", len(all)-1, r.Quotas.LatticeGroupsPerService)
}

func createLatticeListener(r *request, in *vpclattice.CreateListenerInput) (*vpclattice.CreateListenerOutput, error) {
	s, err := r.activeService(in.ServiceIdentifier)
	if err != nil {
		return nil, err
	}
	port := int32(443)
	if in.Protocol == lt.ListenerProtocolHttp {
		port = 80
	}
	port = cmp.Or(val(in.Port), port)
	siblings := childrenOf(s.arn, r.sim.lattice.listeners)
	switch {
	case !slices.Contains(in.Protocol.Values(), in.Protocol), in.Protocol == lt.ListenerProtocolTlsPassthrough && s.CustomDomain == "":
		return nil, latticeInvalid("The protocol must be HTTP, HTTPS or, on a service with a custom domain name, TLS_PASSTHROUGH")
	case slices.ContainsFunc(siblings, func(l *latticeListener) bool { return l.Port == port || l.Name == val(in.Name) }):
		return nil, latticeConflict("The service already has a listener with this name or port")
	}
	if err := cmp.Or(checkLatticeName(in.Name, "listener", 63), withinQuota("listeners per service", len(siblings), r.Quotas.LatticeListenersPerService),
		r.checkLatticeAction(in.DefaultAction, s.arn, in.Protocol, nil)); err != nil {
		return nil, err
	}
	l := &latticeListener{r.newLatticeResource(s.arn, "listener", "listener", in.Tags), *in.Name, port, in.Protocol}
	rule := &latticeRule{latticeResource: r.newLatticeResource(l.arn, "rule", "rule", nil), Name: "default", Priority: defaultRulePriority, Action: in.DefaultAction}
	r.sim.lattice.listeners[l.arn], r.sim.lattice.rules[rule.arn] = l, rule
	return reshape[vpclattice.CreateListenerOutput](r.describeLatticeListener(l)), nil
}

func (r *request) latticeListener(service, listener *string) (*latticeListener, error) {
	s, err := find(r, r.sim.lattice.services, service)
	if err != nil {
		return nil, err
	}
	return findIf(r, r.sim.lattice.listeners, listener, func(l *latticeListener) bool { return l.parent == s.arn })
}

func getLatticeListener(r *request, in *vpclattice.GetListenerInput) (*vpclattice.GetListenerOutput, error) {
	l, err := r.latticeListener(in.ServiceIdentifier, in.ListenerIdentifier)
	if err != nil {
		return nil, err
	}
	return r.describeLatticeListener(l), nil
}

func listLatticeListeners(r *request, in *vpclattice.ListListenersInput) (*vpclattice.ListListenersOutput, error) {
	s, err := find(r, r.sim.lattice.services, in.ServiceIdentifier)
	if err != nil {
		return nil, err
	}
	items, next := latticePage(r, childrenOf(s.arn, r.sim.lattice.listeners), in.NextToken, in.MaxResults, func(l *latticeListener) lt.ListenerSummary {
		return *reshape[lt.ListenerSummary](r.describeLatticeListener(l))
	})
	return &vpclattice.ListListenersOutput{Items: items, NextToken: next}, nil
}

func updateLatticeListener(r *request, in *vpclattice.UpdateListenerInput) (*vpclattice.UpdateListenerOutput, error) {
	l, err := r.latticeListener(in.ServiceIdentifier, in.ListenerIdentifier)
	if err != nil {
		return nil, err
	}
	rule := r.defaultRule(l)
	if err := r.checkLatticeAction(in.DefaultAction, l.parent, l.Protocol, rule); err != nil {
		return nil, err
	}
	rule.Action, l.updated = in.DefaultAction, r.now
	return reshape[vpclattice.UpdateListenerOutput](r.describeLatticeListener(l)), nil
}

func deleteLatticeListener(r *request, in *vpclattice.DeleteListenerInput) (*vpclattice.DeleteListenerOutput, error) {
	l, err := r.latticeListener(in.ServiceIdentifier, in.ListenerIdentifier)
	if err == nil {
		r.deleteAtOnce(&l.latticeResource)
	}
	return &vpclattice.DeleteListenerOutput{}, err
}

func (r *latticeRule) describe() *vpclattice.GetRuleOutput {
	return &vpclattice.GetRuleOutput{
		Arn: &r.arn, Id: &r.id, Name: &r.Name, Priority: new(r.Priority), Match: r.Match, Action: r.Action, IsDefault: new(r.isDefault()),
		CreatedAt: &r.created, LastUpdatedAt: new(r.updated),
	}
}

// checkLatticeMatch also fills in what AWS does.
func checkLatticeMatch(match lt.RuleMatch) error {
	http, ok := match.(*lt.RuleMatchMemberHttpMatch)
	if !ok {
		return latticeInvalid("A rule needs an HTTP match")
	}
	m := &http.Value
	if m.HeaderMatches != nil && len(m.HeaderMatches) == 0 || len(m.HeaderMatches) > 5 {
		return latticeInvalid("headerMatches has between 1 and 5 members")
	}
	m.HeaderMatches = each(m.HeaderMatches, func(h lt.HeaderMatch) lt.HeaderMatch {
		h.CaseSensitive = new(val(h.CaseSensitive))
		return h
	})
	if m.PathMatch != nil {
		m.PathMatch.CaseSensitive = new(val(m.PathMatch.CaseSensitive))
	}
	return nil
}

// checkAmong returns why a rule cannot stand beside others.
func (r *latticeRule) checkAmong(others []*latticeRule) error {
	if r.Priority < 1 || r.Priority > 2000 {
		return latticeInvalid("The priority must be from 1 to 2000")
	}
	for _, other := range others {
		if other.arn != r.arn && (other.Priority == r.Priority || other.Name == r.Name || reflect.DeepEqual(other.Match, r.Match)) {
			return latticeConflict("The rule %s has the same name, priority or match", other.id)
		}
	}
	return nil
}

func createLatticeRule(r *request, in *vpclattice.CreateRuleInput) (*vpclattice.CreateRuleOutput, error) {
	l, err := r.latticeListener(in.ServiceIdentifier, in.ListenerIdentifier)
	if err != nil {
		return nil, err
	}
	if l.Protocol == lt.ListenerProtocolTlsPassthrough {
		return nil, latticeInvalid("A TLS_PASSTHROUGH listener has no rules")
	}
	rule, siblings := &latticeRule{Name: val(in.Name), Priority: val(in.Priority), Match: in.Match, Action: in.Action}, r.latticeRulesOf(l)
	if err := cmp.Or(checkLatticeName(in.Name, "rule", 63), checkLatticeMatch(in.Match), rule.checkAmong(siblings),
		withinQuota("rules per listener", len(siblings)-1, r.Quotas.LatticeRulesPerListener), r.checkLatticeAction(in.Action, l.parent, l.Protocol, nil)); err != nil {
		return nil, err
	}
	rule.latticeResource = r.newLatticeResource(l.arn, "rule", "rule", in.Tags)
	r.sim.lattice.rules[rule.arn] = rule
	return reshape[vpclattice.CreateRuleOutput](rule.describe()), nil
}

func (r *request) latticeRule(service, listener, identifier *string) (*latticeRule, error) {
	l, err := r.latticeListener(service, listener)
	if err != nil {
		return nil, err
	}
	return findIf(r, r.sim.lattice.rules, identifier, func(rule *latticeRule) bool { return rule.parent == l.arn })
}

func getLatticeRule(r *request, in *vpclattice.GetRuleInput) (*vpclattice.GetRuleOutput, error) {
	rule, err := r.latticeRule(in.ServiceIdentifier, in.ListenerIdentifier, in.RuleIdentifier)
	if err != nil {
		return nil, err
	}
	return rule.describe(), nil
}

func listLatticeRules(r *request, in *vpclattice.ListRulesInput) (*vpclattice.ListRulesOutput, error) {
	l, err := r.latticeListener(in.ServiceIdentifier, in.ListenerIdentifier)
	if err != nil {
		return nil, err
	}
	items, next := latticePage(r, r.latticeRulesOf(l), in.NextToken, in.MaxResults, func(rule *latticeRule) lt.RuleSummary { return *reshape[lt.RuleSummary](rule.describe()) })
	return &vpclattice.ListRulesOutput{Items: items, NextToken: next}, nil
}

// edited returns a copy of a rule with an update made, which has yet to be checked against its siblings.
func (r *request) edited(service, listener *string, update lt.RuleUpdate) (*latticeRule, error) {
	old, err := r.latticeRule(service, listener, update.RuleIdentifier)
	if err != nil {
		return nil, err
	}
	if old.isDefault() {
		return nil, latticeInvalid("The default rule is changed through its listener")
	}
	rule, l := *old, r.sim.lattice.listeners[old.parent]
	rule.Priority, rule.updated = cmp.Or(val(update.Priority), rule.Priority), r.now
	if update.Match != nil {
		rule.Match, err = update.Match, checkLatticeMatch(update.Match)
	}
	if update.Action != nil {
		rule.Action, err = update.Action, cmp.Or(err, r.checkLatticeAction(update.Action, l.parent, l.Protocol, old))
	}
	return &rule, err
}

func updateLatticeRule(r *request, in *vpclattice.UpdateRuleInput) (*vpclattice.UpdateRuleOutput, error) {
	rule, err := r.edited(in.ServiceIdentifier, in.ListenerIdentifier, *reshape[lt.RuleUpdate](in))
	if err == nil {
		err = rule.checkAmong(childrenOf(rule.parent, r.sim.lattice.rules))
	}
	if err != nil {
		return nil, err
	}
	r.sim.lattice.rules[rule.arn] = rule
	return reshape[vpclattice.UpdateRuleOutput](rule.describe()), nil
}

// batchUpdateRule lets rules trade places, and answers 200 even if some of them fail.
func batchUpdateRule(r *request, in *vpclattice.BatchUpdateRuleInput) (*vpclattice.BatchUpdateRuleOutput, error) {
	l, err := r.latticeListener(in.ServiceIdentifier, in.ListenerIdentifier)
	if err != nil {
		return nil, err
	}
	if len(in.Rules) == 0 || len(in.Rules) > 10 {
		return nil, latticeInvalid("A batch has between 1 and 10 rules")
	}
	out := &vpclattice.BatchUpdateRuleOutput{}
	refused := func(id *string, err error) bool {
		if err != nil {
			out.Unsuccessful = append(out.Unsuccessful, lt.RuleUpdateFailure{RuleIdentifier: id, FailureCode: new(asError(err).Code), FailureMessage: new(asError(err).Message)})
		}
		return err != nil
	}
	var edits []*latticeRule
	for _, update := range in.Rules {
		if rule, err := r.edited(in.ServiceIdentifier, in.ListenerIdentifier, update); !refused(update.RuleIdentifier, err) {
			edits = append(edits, rule)
		}
	}
	// A rule that cannot move keeps its place, which another may have wanted.
	for before := -1; before != len(edits); {
		before = len(edits)
		after := append(where(r.latticeRulesOf(l), func(old *latticeRule) bool {
			return !slices.ContainsFunc(edits, func(e *latticeRule) bool { return e.arn == old.arn })
		}), edits...)
		edits = where(edits, func(rule *latticeRule) bool { return !refused(&rule.id, rule.checkAmong(after)) })
	}
	for _, rule := range edits {
		r.sim.lattice.rules[rule.arn] = rule
		out.Successful = append(out.Successful, *reshape[lt.RuleUpdateSuccess](rule.describe()))
	}
	return out, nil
}

func deleteLatticeRule(r *request, in *vpclattice.DeleteRuleInput) (*vpclattice.DeleteRuleOutput, error) {
	rule, err := r.latticeRule(in.ServiceIdentifier, in.ListenerIdentifier, in.RuleIdentifier)
	if err != nil {
		return nil, err
	}
	if rule.isDefault() {
		return nil, latticeInvalid("The default rule cannot be deleted")
	}
	r.deleteAtOnce(&rule.latticeResource)
	return &vpclattice.DeleteRuleOutput{}, nil
}
