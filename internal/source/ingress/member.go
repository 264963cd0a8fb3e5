package ingress

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	"github.com/moorline/moorline/internal/annotation"
	"github.com/moorline/moorline/internal/aws/elbv2"
	"github.com/moorline/moorline/internal/loadbalancer"
	"github.com/moorline/moorline/internal/source"
)

// member is what one Ingress asks of its group's load balancer, with all that it
// refers to looked up.
type member struct {
	source.Member[input]
	Order int32

	// LoadBalancer holds only what the Ingress sets. Its listeners have no rules:
	// Rules and Default go on each of them.
	LoadBalancer loadbalancer.LoadBalancer
	Rules        []loadbalancer.Rule
	Default      *loadbalancer.Rule

	SSLRedirect int32
	// WebACLByName is set because a name beats other members' ARNs.
	WebACLByName bool
	Class        classWide
	Frontend     frontendOf
}

// classWide is the class settings that count only from a group's first member.
type classWide struct {
	Attributes         map[string]string
	ListenerAttributes map[string]map[string]string
	Capacity           *int32
	IPAMPool           string
}

// translation turns one Ingress into a member. It goes on after a mistake, so
// that the user hears of all of them at once.
type translation struct {
	env   *loadbalancer.Environment
	owner loadbalancer.Owner
	input

	annotations *annotation.Reader
	member      *member
	secrets     loadbalancer.Secrets
	errs        []error
	warnings    []annotation.Warning
}

func translate(ctx context.Context, env *loadbalancer.Environment, owner loadbalancer.Owner, secrets loadbalancer.Secrets, m source.Member[input]) (*member, []annotation.Warning, error) {
	t := &translation{env: env, owner: owner, secrets: secrets, input: m.Input, annotations: annotation.Ingress.Read(m.Input.Annotations)}
	t.member = &member{Member: m, Order: annotation.GroupOrder.Get(t.annotations)}
	t.loadBalancer(ctx)
	t.protection(ctx)
	t.listeners(ctx)
	t.rules(ctx)
	t.frontend(ctx)
	return t.member, slices.Concat(t.annotations.Warnings(), t.warnings), loadbalancer.Join(append([]error{t.annotations.Err()}, t.errs...)...)
}

// check records err, if there is one, as a mistake in field.
func (t *translation) check(field string, err error) {
	if err == nil {
		return
	}
	err = fmt.Errorf("%s: %w", field, err)
	if !slices.ContainsFunc(t.errs, func(known error) bool { return known.Error() == err.Error() }) {
		t.errs = append(t.errs, err)
	}
}

func (t *translation) warn(reason, format string, args ...any) {
	if w := (annotation.Warning{Reason: reason, Message: fmt.Sprintf(format, args...)}); !slices.Contains(t.warnings, w) {
		t.warnings = append(t.warnings, w)
	}
}

func (t *translation) classField(name string) string {
	return fmt.Sprintf("IngressClassParams %s: spec.%s", t.ParamsName, name)
}

// setting returns the class's value if it has one, and else the annotation's,
// together with the name of the field that it came from.
func (t *translation) setting(key annotation.Key[string], classField, classValue string) (value, field string) {
	if classValue != "" {
		return classValue, t.classField(classField)
	}
	return key.Or(t.annotations, ""), key.String()
}

func (t *translation) loadBalancer(ctx context.Context) {
	r, class, lb := t.annotations, t.Class, &t.member.LoadBalancer

	var field string
	if lb.Name, field = t.setting(annotation.LoadBalancerName, "loadBalancerName", class.LoadBalancerName); lb.Name != "" {
		t.check(field, loadbalancer.CheckName(lb.Name))
	}
	lb.Scheme, _ = t.setting(annotation.Scheme, "scheme", class.Scheme)
	lb.IPAddressType, _ = t.setting(annotation.IPAddressType, "ipAddressType", class.IPAddressType)

	lb.Placement = loadbalancer.Placement{
		IPAMPool:          annotation.IPAMPool.Get(r),
		CustomerOwnedPool: annotation.CustomerOwnedPool.Get(r),
	}
	switch s := class.Subnets; {
	case s == nil:
		lb.Placement.Subnets = slices.Sorted(slices.Values(annotation.Subnets.Get(r)))
	case (len(s.IDs) == 0) == (len(s.Tags) == 0):
		t.check(t.classField("subnets"), errors.New("needs either ids or tags"))
	default:
		lb.Placement.Subnets, lb.Placement.SubnetTags = slices.Sorted(slices.Values(s.IDs)), s.Tags
	}

	groups, err := t.env.Facts.SecurityGroupIDs(ctx, annotation.SecurityGroups.Get(r))
	t.check(annotation.SecurityGroups.String(), err)
	lb.Firewall = loadbalancer.Firewall{SecurityGroups: groups, ManageBackendRules: annotation.ManageBackendRules.Ptr(r)}

	lb.Attributes, t.member.Class.Attributes = annotation.LoadBalancerAttributes.Get(r), toMap(class.LoadBalancerAttributes)
	t.check(annotation.LoadBalancerAttributes.String(), loadbalancer.Application.CheckAttributes(lb.Attributes))
	t.check(t.classField("loadBalancerAttributes"), loadbalancer.Application.CheckAttributes(t.member.Class.Attributes))

	lb.Capacity = annotation.Capacity.Ptr(r)
	if c := class.MinimumLoadBalancerCapacity; c != nil {
		t.member.Class.Capacity = &c.CapacityUnits
	}
	if c := class.IPAMConfiguration; c != nil {
		t.member.Class.IPAMPool = c.IPv4IPAMPoolID
	}
	lb.Tags = t.tags(r)
}

// tags merges the class's tags over those that r sees and the Ingress's own.
func (t *translation) tags(r *annotation.Reader) map[string]string {
	own, class := annotation.Tags.Get(r), toMap(t.Class.Tags)
	if err := t.env.Options.CheckTags(own); err != nil {
		annotation.Tags.Reject(r, "%w", err)
	}
	t.check(t.classField("tags"), t.env.Options.CheckTags(class))
	return loadbalancer.Merged(annotation.Tags.Get(t.annotations), own, class)
}

func (t *translation) protection(ctx context.Context) {
	lb := &t.member.LoadBalancer
	acl, field := t.setting(annotation.WebACLName, "wafv2AclName", t.Class.WAFv2ACLName)
	if t.member.WebACLByName = acl != ""; acl == "" {
		acl, field = t.setting(annotation.WebACLARN, "wafv2AclArn", t.Class.WAFv2ACLARN)
	}
	switch {
	case acl == "":
	case !t.env.Options.WAFv2:
		t.warn(annotation.ReasonUnused, "%s has no effect: --enable-wafv2 is off", field)
	case acl == annotation.NoWebACL:
		lb.WebACL = new("")
	case t.member.WebACLByName:
		arn, err := loadbalancer.ARN(ctx, "regional web ACL", acl, t.env.Facts.WAF.WebACLARN)
		t.check(field, err)
		lb.WebACL = &arn
	case !strings.HasPrefix(acl, "arn:") || !strings.Contains(acl, ":regional/webacl/"):
		t.check(field, fmt.Errorf("%q is neither none nor the ARN of a regional web ACL", acl))
	default:
		lb.WebACL = &acl
	}

	wanted, ok := annotation.Shield.Lookup(t.annotations)
	if !ok {
		return
	}
	var subscribed bool
	if t.env.Options.Shield {
		var err error
		subscribed, err = t.env.Facts.Shield.Subscribed(ctx)
		t.check(annotation.Shield.String(), err)
	}
	if subscribed {
		lb.Shield = &wanted
	} else if wanted {
		t.warn(annotation.ReasonUnused, "%s has no effect: it needs a Shield Advanced subscription and --enable-shield", annotation.Shield)
	}
}

func (t *translation) listeners(ctx context.Context) {
	r, class := t.annotations, t.Class
	shared := loadbalancer.Listener{SourceRanges: t.sourceRanges(), Certificates: class.CertificateARNs, Imports: t.imports()}
	if shared.PrefixLists = slices.Concat(class.PrefixListsIDs, class.OldPrefixListsIDs); len(shared.PrefixLists) == 0 {
		shared.PrefixLists = annotation.PrefixLists.Get(r)
	}
	slices.Sort(shared.PrefixLists)
	if len(shared.Certificates) == 0 {
		shared.Certificates = annotation.CertificateARNs.Get(r)
	}

	ports := []annotation.ListenPort{{Protocol: loadbalancer.HTTP, Port: 80}}
	if len(shared.Certificates)+len(shared.Imports) > 0 || t.env.Options.Gates.On(loadbalancer.EnableCertificateManagement) && annotation.CreateCertificate.Get(r) {
		ports = []annotation.ListenPort{{Protocol: loadbalancer.HTTPS, Port: 443}}
	}
	for _, port := range annotation.ListenPorts.Or(r, ports) {
		l := shared
		l.Protocol, l.Port = port.Protocol, port.Port
		if l.Secure() {
			t.secure(ctx, &l)
		} else {
			l.Certificates, l.Imports = nil, nil
		}
		key := annotation.ListenerAttributes.For(l.Name())
		l.Attributes = key.Get(r)
		t.check(key.String(), loadbalancer.Application.CheckListenerAttributes(l.Attributes))
		t.member.LoadBalancer.Listeners = append(t.member.LoadBalancer.Listeners, l)
	}
	annotation.ListenerAttributes.WarnUnread(r, "the Ingress has no such listener")

	t.member.Class.ListenerAttributes = map[string]map[string]string{}
	for _, l := range class.Listeners {
		attributes := toMap(l.ListenerAttributes)
		t.check(t.classField("listeners"), loadbalancer.Application.CheckListenerAttributes(attributes))
		t.member.Class.ListenerAttributes[loadbalancer.Listener{Protocol: l.Protocol, Port: l.Port}.Name()] = attributes
	}

	if class.SSLRedirectPort == "" {
		t.member.SSLRedirect = annotation.SSLRedirect.Get(r)
	} else if port, err := annotation.SSLRedirect.Parse(class.SSLRedirectPort); err == nil {
		t.member.SSLRedirect = port
	} else {
		t.warn(annotation.ReasonUnused, "%s: %v, so nothing is redirected", t.classField("sslRedirectPort"), err)
	}
}

func (t *translation) sourceRanges() []netip.Prefix {
	var ranges []netip.Prefix
	if class := t.Class.InboundCIDRs; len(class) > 0 {
		var err error
		ranges, err = annotation.InboundCIDRs.Parse(strings.Join(class, ","))
		t.check(t.classField("inboundCIDRs"), err)
	} else {
		ranges = annotation.InboundCIDRs.Get(t.annotations)
	}
	slices.SortFunc(ranges, netip.Prefix.Compare)
	return ranges
}

func (t *translation) secure(ctx context.Context, l *loadbalancer.Listener) {
	l.SSLPolicy, _ = t.setting(annotation.SSLPolicy, "sslPolicy", t.Class.SSLPolicy)
	if len(l.Certificates) > 0 {
		field := annotation.CertificateARNs.String()
		if len(t.Class.CertificateARNs) > 0 {
			field = t.classField("certificateArn")
		}
		t.check(field, t.env.Facts.CheckCertificates(ctx, l.Certificates))
	} else if len(l.Imports) == 0 {
		var err error
		if l.Certificates, err = t.env.DiscoverCertificates(ctx, t.hosts()); err != nil {
			t.check("spec.rules and spec.tls", fmt.Errorf("%w; request a certificate, or name one in %s", err, annotation.CertificateARNs))
		}
	}
	for _, m := range annotation.MutualAuthentication.Get(t.annotations) {
		if m.Port != l.Port {
			continue
		}
		l.MutualTLS = &elbv2.MutualTLS{Mode: m.Mode, IgnoreExpiry: m.IgnoreClientCertificateExpiry, AdvertiseCANames: m.AdvertiseTrustStoreCANames == "on"}
		if m.TrustStore != "" {
			var err error
			l.MutualTLS.TrustStoreARN, err = loadbalancer.ARN(ctx, "trust store", m.TrustStore, t.env.Facts.ELB.TrustStoreARN)
			t.check(annotation.MutualAuthentication.String(), err)
		}
	}
}

func (t *translation) hosts() []string {
	var hosts []string
	for _, rule := range t.Spec.Rules {
		hosts = append(hosts, rule.Host)
	}
	for _, tls := range t.Spec.TLS {
		hosts = append(hosts, tls.Hosts...)
	}
	return slices.DeleteFunc(hosts, func(host string) bool { return host == "" })
}

func toMap(pairs []v1beta1.KeyValue) map[string]string {
	if len(pairs) == 0 {
		return nil
	}
	m := map[string]string{}
	for _, pair := range pairs {
		m[pair.Key] = pair.Value
	}
	return m
}
