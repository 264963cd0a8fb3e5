package ingress

import (
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"

	"github.com/moorline/moorline/internal/annotation"
	"github.com/moorline/moorline/internal/aws/elbv2"
	"github.com/moorline/moorline/internal/loadbalancer"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/tenant"
)

// group merges members, which are in rule order, into one load balancer.
type group struct {
	surroundings
	options *loadbalancer.Options
	members []*member
	byName  map[string]*member

	lb *loadbalancer.LoadBalancer
	// served holds the rules that some listener can reach, and unserved says of
	// the others why not.
	served   map[loadbalancer.Origin]bool
	unserved map[loadbalancer.Origin]string
	// closed holds, by member, an HTTPS port that it needs and that waits for a certificate.
	closed   map[string]int32
	warnings []source.Warning
	// err is the first fault.
	err error
}

func merge(s surroundings, members []*member) *group {
	g := &group{
		surroundings: s, options: s.env.Options, members: members, byName: map[string]*member{},
		served: map[loadbalancer.Origin]bool{}, unserved: map[loadbalancer.Origin]string{}, closed: map[string]int32{},
	}
	for _, m := range members {
		g.byName[m.Name()] = m
	}
	g.settings()
	g.listeners()
	g.lb.Frontend = g.frontend()
	for _, m := range loadbalancer.Filter(members, func(m *member) bool { return m.issuance != nil && !m.Frozen }) {
		g.lb.Issuances = append(g.lb.Issuances, m.issuance)
	}
	for _, m := range members {
		for _, r := range m.Rules {
			why := g.unserved[r.Origin]
			if why != "" && !g.served[r.Origin] {
				g.warn(r.Origin.Member, source.UnreachableRule, r.Origin.Field+" is never reached: "+why)
			}
		}
	}
	for _, m := range unfrozen(members) {
		g.noteUnused(m)
	}
	for _, name := range slices.Sorted(maps.Keys(g.ledger.Kept)) {
		g.warn("", source.SettingKept, g.ledger.Kept[name])
	}
	return g
}

func (m *member) listener(port int32) (loadbalancer.Listener, bool) {
	for _, l := range m.LoadBalancer.Listeners {
		if l.Port == port {
			return l, true
		}
	}
	return loadbalancer.Listener{}, false
}

func (g *group) listeners() {
	onPort := map[int32][]*member{}
	for _, m := range g.members {
		for _, l := range m.LoadBalancer.Listeners {
			onPort[l.Port] = append(onPort[l.Port], m)
		}
	}
	listeners, awaited := map[int32]loadbalancer.Listener{}, map[int32]bool{}
	for _, port := range slices.Sorted(maps.Keys(onPort)) {
		l, usable := g.listener(port, onPort[port])
		if usable {
			listeners[port] = l
		} else {
			awaited[port] = slices.ContainsFunc(onPort[port], (*member).awaitsCertificate)
			if awaited[port] {
				g.leaveClosed(port, onPort[port])
			}
		}
	}
	redirect := g.redirectPort(func(port int32) bool { return listeners[port].Secure() || awaited[port] })
	for _, port := range slices.Sorted(maps.Keys(listeners)) {
		l := listeners[port]
		switch redirects := redirect != 0 && l.Protocol == loadbalancer.HTTP; {
		case redirects && awaited[redirect]:
			g.withhold(&l, onPort[port], redirect)
		case redirects:
			g.redirect(&l, onPort[port], redirect)
		default:
			g.route(&l, onPort[port])
			g.checkCapture(port, onPort[port])
		}
		g.lb.Listeners = append(g.lb.Listeners, l)
	}
}

// redirectPort returns the HTTPS port to which all HTTP ports redirect, or zero.
func (g *group) redirectPort(isHTTPS func(port int32) bool) int32 {
	all := g.everyone()
	all.spares = func(m *member) bool { return !m.listensInPlainText() }
	port := settle(all, annotation.SSLRedirect, 0, func(m *member) int32 { return m.SSLRedirect })
	if port == 0 || isHTTPS(port) {
		return port
	}
	askers := loadbalancer.Filter(g.members, func(m *member) bool { return m.SSLRedirect != 0 && !m.Frozen })
	if len(askers) > 0 {
		g.fail(newest(askers...), fmt.Errorf(`%s: port %d is not an HTTPS port; add {"HTTPS": %[2]d} to %s`, annotation.SSLRedirect, port, annotation.ListenPorts))
	}
	// The port has gone with the member that asked for the redirect.
	tenant.Note(g.ledger, annotation.SSLRedirect.String(), int32(0))
	return 0
}

// listener merges what the members on a port say of it. It is unusable if it has no certificate, which is no mistake
// where they are frozen or wait for one.
func (g *group) listener(port int32, members []*member) (l loadbalancer.Listener, usable bool) {
	of := func(m *member) loadbalancer.Listener {
		l, _ := m.listener(port)
		return l
	}
	on := sharers{group: g, among: members, where: fmt.Sprintf(" on port %d", port)}
	agree(on, annotation.ListenPorts, func(m *member) string { return of(m).Name() })
	l = loadbalancer.Listener{
		Port:        port,
		Protocol:    of(members[0]).Protocol,
		PrefixLists: settle(on, annotation.PrefixLists, nil, func(m *member) []string { return of(m).PrefixLists }),
		SSLPolicy:   settle(on, annotation.SSLPolicy, g.options.DefaultSSLPolicy, func(m *member) string { return of(m).SSLPolicy }),
		MutualTLS:   settle(on, annotation.MutualAuthentication, nil, func(m *member) *elbv2.MutualTLS { return of(m).MutualTLS }),
		Tags:        g.tags(on),
	}
	l.SourceRanges = settle(on, annotation.InboundCIDRs, g.lb.UnstatedRanges(l), func(m *member) []netip.Prefix { return of(m).SourceRanges })
	l.Attributes = settleAttributes(on, annotation.ListenerAttributes.For(l.Name()), g.class().ListenerAttributes[l.Name()], g.defaultOf,
		func(m *member) map[string]string { return of(m).Attributes })
	if !l.Secure() {
		return l, true
	}
	g.certify(&l, members)
	if len(l.Certificates)+len(l.Imports) > 0 {
		return l, true
	}
	culprit := newest(members...)
	if !culprit.Frozen && !slices.ContainsFunc(members, (*member).awaitsCertificate) {
		g.fail(culprit, fmt.Errorf("the HTTPS port %d has no certificate; name one in %s, or give a host by which to find one", port, annotation.CertificateARNs))
	}
	return l, false
}

func (g *group) redirect(l *loadbalancer.Listener, members []*member, to int32) {
	l.Default = &loadbalancer.Rule{Action: elbv2.Action{
		Redirect: &elbv2.Redirect{Protocol: loadbalancer.HTTPS, Port: strconv.Itoa(int(to)), StatusCode: "HTTP_301"},
	}}
	for _, r := range g.routeOnly(l, members, g.isOwnChallenge) {
		g.unserved[r.Origin] = fmt.Sprintf(`the group redirects HTTP to HTTPS; add {"HTTPS": %d} to %s`, to, annotation.ListenPorts)
	}
}

func notFound() *loadbalancer.Rule {
	return &loadbalancer.Rule{Action: elbv2.Action{Fixed: &elbv2.FixedResponse{StatusCode: "404"}}}
}

func (g *group) route(l *loadbalancer.Listener, members []*member) {
	l.Default = notFound()
	var chooser *member
	for _, m := range members {
		if !m.Frozen {
			g.addTargetGroups(m, func(loadbalancer.TargetGroup) bool { return true })
			for _, r := range g.rulesOn(l, m) {
				g.addRule(l, m, r)
			}
		}
		if m.Input.Spec.DefaultBackend == nil {
			continue
		}
		if chooser != nil {
			g.clash(chooser, m, func(other *member) error {
				return fmt.Errorf("spec.defaultBackend: %s already has the default backend of port %d; remove one", other.Name(), l.Port)
			})
		}
		chooser, l.KeepsDefault = m, m.Frozen
		if !m.Frozen {
			l.Default = new(g.asOnListener(l, *m.Default, true))
		}
	}
}

// rulesOn serves nothing new in plain text for a member that has asked for HTTPS alone.
func (g *group) rulesOn(l *loadbalancer.Listener, m *member) []loadbalancer.Rule {
	if !m.keepsHTTP || l.Secure() {
		return m.Rules
	}
	return loadbalancer.Filter(m.Rules, func(r loadbalancer.Rule) bool { return g.owner.HasRule(l.Port, r) })
}

// addRule drops a redirect to itself and what an earlier redirect repeats. The
// old recipe of a redirect rule on both HTTP and HTTPS works only because of that.
func (g *group) addRule(l *loadbalancer.Listener, m *member, r loadbalancer.Rule) {
	if r.Loops(l.Protocol, l.Port) {
		g.unserved[r.Origin] = "it would redirect requests to themselves"
		return
	}
	hider := slices.IndexFunc(l.Rules, func(earlier loadbalancer.Rule) bool { return earlier.Hides(r) })
	if hider >= 0 && g.isOwnChallenge(m, r) {
		// Wherever cert-manager puts its path, the application's would come first.
		l.Rules, g.served[r.Origin] = slices.Insert(l.Rules, hider, g.asOnListener(l, r, true)), true
		return
	}
	if hider < 0 {
		g.served[r.Origin] = true
	} else {
		by := l.Rules[hider].Origin
		g.unserved[r.Origin] = fmt.Sprintf("%s of %s comes first and matches all its requests; reorder the rules or set %s", by.Field, by.Member, annotation.GroupOrder)
	}
	if !slices.ContainsFunc(l.Rules, func(earlier loadbalancer.Rule) bool { return earlier.Action.Redirect != nil && earlier.Repeats(r) }) {
		l.Rules = append(l.Rules, g.asOnListener(l, r, hider < 0))
	}
}

// asOnListener returns the rule as it is on the listener: AWS authenticates only on HTTPS.
func (g *group) asOnListener(l *loadbalancer.Listener, r loadbalancer.Rule, reached bool) loadbalancer.Rule {
	if l.Secure() {
		return r
	}
	r.Guarded = r.Guarded || slices.Contains(g.byName[r.Origin.Member].VerifiedPorts, l.Port)
	r, denies := r.OverHTTP()
	if denies && reached {
		g.warn(r.Origin.Member, source.Unauthenticated, fmt.Sprintf("requests on the HTTP port %d get 403, because authentication works only on HTTPS; add an HTTPS port to %s, and set %s",
			l.Port, annotation.ListenPorts, annotation.SSLRedirect))
	}
	return r
}

func (g *group) addTargetGroups(m *member, isNeeded func(loadbalancer.TargetGroup) bool) {
	for _, tg := range m.LoadBalancer.TargetGroups {
		if !isNeeded(tg) {
			continue
		}
		i := slices.IndexFunc(g.lb.TargetGroups, func(known loadbalancer.TargetGroup) bool { return known.ID == tg.ID })
		if i < 0 {
			g.lb.TargetGroups = append(g.lb.TargetGroups, tg)
			continue
		}
		other := g.byName[g.lb.TargetGroups[i].Origin.Member]
		if other != m {
			g.clash(other, m, func(other *member) error {
				return errors.New("the target group " + tg.ID + " is also one of " + other.Name() + "; rename the Ingress or the Service")
			})
		}
	}
}

func (g *group) warn(member, reason, message string) {
	w := (source.Warning{Member: member, Reason: reason, Message: message})
	if !slices.Contains(g.warnings, w) {
		g.warnings = append(g.warnings, w)
	}
}
