package ingress

// This file shows what Ingresses mean to those who build something else from it, as `moorline convert` does.

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/annotation"
	"github.com/moorline/moorline/internal/loadbalancer"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/tenant"
)

// Description is the load balancer of an Ingress or a group, in the terms in which it is written: a scheme or a target
// type that only the controller's flags give is empty, and a health check's port may be a name.
type Description struct {
	*loadbalancer.LoadBalancer
	// Members are in rule order.
	Members  []Described
	Warnings []source.Warning
}

// Described is one Ingress of a [Description].
type Described struct {
	// Name is as in [loadbalancer.Origin.Member].
	Name    string
	Ingress *networkingv1.Ingress
	// Class is zero if the class has no parameters.
	Class    v1beta1.IngressClassParamsSpec
	Services map[string]*corev1.Service
	// DiscoversFor holds, by port, the hosts for which its certificates are found in ACM.
	DiscoversFor map[int32][]string
}

// StackOf returns the ID of an Ingress's stack. It is empty, without an error, for another controller's Ingress.
func StackOf(ctx context.Context, env *loadbalancer.Environment, ing *networkingv1.Ingress) (string, error) {
	to := (&ingresses{env: env}).destinationOf(ctx, ing)
	return to.stack, to.err
}

// Describe merges all the Ingresses of a stack. What its Stack has stored may be zero.
func Describe(ctx context.Context, env *loadbalancer.Environment, id string, all []*networkingv1.Ingress, stored moorlinev1.StackStatus) (*Description, error) {
	s, d := &ingresses{env: env}, &Description{}
	around := surroundings{env: env, owner: s.owner(id), ledger: tenant.NewLedger(stored.Sharing)}
	var members []*member
	for _, ing := range all {
		in, err := s.asServed(ctx, ing, stored)
		if err != nil {
			return nil, source.Blame(in.Name(), err)
		}
		m, remarks, err := around.translate(ctx, in)
		if err != nil {
			return nil, source.Blame(in.Name(), err)
		}
		members = append(members, m)
		d.Warnings = append(d.Warnings, loadbalancer.WarningsOf(in.Name(), remarks...)...)
	}
	slices.SortFunc(members, byRuleOrder)
	if _, err := around.expandOrBlame(ctx, members, nil); err != nil {
		return nil, err
	}
	around.ledger = around.ledger.Scratch()
	g := merge(around, members)
	g.undoDefaults()
	d.LoadBalancer, d.Warnings = g.lb, append(d.Warnings, g.warnings...)
	for _, m := range members {
		d.Members = append(d.Members, m.described())
	}
	return d, nil
}

// asServed returns an Ingress as a member. It refuses one whose last good input is in force in place of what is written.
func (s *ingresses) asServed(ctx context.Context, ing *networkingv1.Ingress, stored moorlinev1.StackStatus) (m source.Member[input], err error) {
	m.Object = ing
	m.Input, err = s.input(ctx, ing, s.destinationOf(ctx, ing).params)
	if err != nil {
		return m, err
	}
	i := slices.IndexFunc(stored.Members, func(record moorlinev1.Member) bool { return record.UID == ing.UID && record.LastGoodInput != "" })
	if i < 0 {
		return m, nil
	}
	// Both go through JSON, which does not tell what is empty from what is absent.
	var written, served input
	text, err := json.Marshal(m.Input)
	if err := errors.Join(err, json.Unmarshal(text, &written), json.Unmarshal([]byte(stored.Members[i].LastGoodInput), &served)); err != nil {
		return m, err
	}
	if !reflect.DeepEqual(written, served) {
		return m, errors.New("its latest edit is not in force; see `moorline status`, and correct or undo it")
	}
	m.Served, m.Unchanged = true, true
	return m, nil
}

// undoDefaults takes out of the description what the flags and the Services have filled in.
func (g *group) undoDefaults() {
	statesScheme := slices.ContainsFunc(g.members, func(m *member) bool { return m.LoadBalancer.Scheme != "" })
	if !statesScheme && g.lb.Scheme == g.options.DefaultScheme {
		g.lb.Scheme = ""
	}
	for i := range g.lb.TargetGroups {
		tg := &g.lb.TargetGroups[i]
		in := g.byName[tg.Origin.Member].Input
		r := annotation.Ingress.Read(in.Annotations).Backend("", in.Services[tg.Backend.Service].Annotations)
		tg.HealthCheck.Port = new(annotation.HealthPort.Get(r)).String()
		_, stated := annotation.TargetType.Lookup(r)
		if !stated && in.Class.TargetType == "" {
			tg.TargetType = ""
		}
	}
}

func (m *member) described() Described {
	d := Described{Name: m.Name(), Ingress: m.Object.(*networkingv1.Ingress), Class: m.Input.Class, Services: m.Input.Services, DiscoversFor: map[int32][]string{}}
	for _, l := range m.LoadBalancer.Listeners {
		if l.Secure() && m.discovers {
			d.DiscoversFor[l.Port] = (&translation{input: m.Input}).hosts()
		}
	}
	return d
}

// ServicePorts returns the ports of each Service that an Ingress leads to, also through actions.
func ServicePorts(ing *networkingv1.Ingress) map[string][]intstr.IntOrString {
	ports := map[string][]intstr.IntOrString{}
	for _, backend := range backendsOf(ing) {
		switch svc := backend.Service; {
		case svc == nil:
		case svc.Port.Name == "":
			ports[svc.Name] = append(ports[svc.Name], intstr.FromInt32(svc.Port.Number))
		case svc.Port.Name != useAnnotation:
			ports[svc.Name] = append(ports[svc.Name], intstr.FromString(svc.Port.Name))
		default:
			key := annotation.Actions.For(svc.Name)
			action, err := key.Parse(ing.Annotations[key.Name()])
			if err == nil && action.ForwardConfig != nil {
				for _, target := range action.ForwardConfig.TargetGroups {
					ports[target.ServiceName] = append(ports[target.ServiceName], target.Port())
				}
			}
		}
	}
	// A target group that exists already has no Service.
	delete(ports, "")
	return ports
}
