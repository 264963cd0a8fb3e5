package recording

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	"github.com/moorline/moorline/test/harness"
)

type seeder struct {
	*harness.World
	// names are the full names of the recording, and ids what its symbols now stand for.
	names, ids map[string]string
}

// Seed leaves a world, to which the case's manifests have been applied, as the
// recorded controller left its own. It returns the load balancer's DNS name.
func Seed(w *harness.World, r Recording) (dnsName string) {
	s := seeder{w, r.ThisRecording.Names, map[string]string{"sg:nodes": w.Fixture.NodeSecurityGroupID}}
	for name, id := range w.Fixture.Subnets {
		s.ids["subnet:"+name] = id
	}
	s.securityGroups(r.AWS.SecurityGroups)
	for symbol, tg := range r.AWS.TargetGroups {
		s.targetGroup(symbol, tg)
	}
	for symbol, lb := range r.AWS.LoadBalancers {
		dnsName = s.loadBalancer(symbol, convert[LoadBalancer](lb, s.ids))
	}
	s.kubernetes(convert[Kubernetes](r.Kubernetes, s.ids))
	return dnsName
}

// pairsOf returns m as a list of one of the SDK's many key and value types.
func pairsOf[T any](m map[string]string) []T {
	var pairs []pair
	for key, value := range m {
		pairs = append(pairs, pair{key, value})
	}
	return convert[[]T](pairs, nil)
}

func (s seeder) securityGroups(groups map[string]SecurityGroup) {
	for symbol, sg := range groups {
		if s.ids[symbol] != "" {
			continue
		}
		out, err := s.EC2.CreateSecurityGroup(s.Ctx, &ec2.CreateSecurityGroupInput{
			GroupName: new(cmp.Or(s.names[symbol], sg.Name)), Description: &sg.Description, VpcId: &s.Fixture.VPCID,
			TagSpecifications: []ec2types.TagSpecification{{ResourceType: ec2types.ResourceTypeSecurityGroup, Tags: pairsOf[ec2types.Tag](sg.Tags)}},
		})
		s.Must(err)
		s.ids[symbol] = *out.GroupId
	}
	for id, sg := range convert[map[string]SecurityGroup](groups, s.ids) {
		for _, rule := range sg.Inbound {
			p := ec2types.IpPermission{IpProtocol: &rule.Protocol, FromPort: &rule.FromPort, ToPort: &rule.ToPort}
			if strings.HasPrefix(rule.Source, "sg-") {
				p.UserIdGroupPairs = []ec2types.UserIdGroupPair{{GroupId: &rule.Source, Description: &rule.Description}}
			} else {
				p.IpRanges = []ec2types.IpRange{{CidrIp: &rule.Source, Description: &rule.Description}}
			}
			_, err := s.EC2.AuthorizeSecurityGroupIngress(s.Ctx, &ec2.AuthorizeSecurityGroupIngressInput{GroupId: &id, IpPermissions: []ec2types.IpPermission{p}})
			s.Must(err)
		}
	}
}

func (s seeder) targetGroup(symbol string, tg TargetGroup) {
	arn := symbol
	if tg.Name != "" {
		in := convert[elb.CreateTargetGroupInput](tg.Settings, nil)
		in.Name, in.Tags = new(s.names[symbol]), pairsOf[elbtypes.Tag](tg.Tags)
		out, err := s.ELB.CreateTargetGroup(s.Ctx, &in)
		s.Must(err)
		arn = *out.TargetGroups[0].TargetGroupArn
		s.ids[symbol], s.ids["name-of:"+symbol] = arn, *in.Name
	}
	_, err := s.ELB.RegisterTargets(s.Ctx, &elb.RegisterTargetsInput{TargetGroupArn: &arn, Targets: convert[[]elbtypes.TargetDescription](tg.Targets, nil)})
	s.Must(err)
}

func (s seeder) loadBalancer(symbol string, lb LoadBalancer) (dnsName string) {
	out, err := s.ELB.CreateLoadBalancer(s.Ctx, &elb.CreateLoadBalancerInput{
		Name: new(cmp.Or(s.names[symbol], lb.Name)), Scheme: lb.Scheme, Type: lb.Type, IpAddressType: lb.IPAddressType,
		Subnets: lb.Subnets, SecurityGroups: lb.SecurityGroups, Tags: pairsOf[elbtypes.Tag](lb.Tags),
	})
	s.Must(err)
	arn := out.LoadBalancers[0].LoadBalancerArn
	if len(lb.Attributes) > 0 {
		_, err := s.ELB.ModifyLoadBalancerAttributes(s.Ctx, &elb.ModifyLoadBalancerAttributesInput{LoadBalancerArn: arn, Attributes: pairsOf[elbtypes.LoadBalancerAttribute](lb.Attributes)})
		s.Must(err)
	}
	if lb.WebACL != "" {
		s.Eventually("WAF to take the load balancer", func() error {
			_, err := s.WAF.AssociateWebACL(s.Ctx, &wafv2.AssociateWebACLInput{ResourceArn: arn, WebACLArn: &lb.WebACL})
			return err
		})
	}
	for _, l := range lb.Listeners {
		s.listener(arn, l)
	}
	s.ids["dns-of:"+symbol] = strings.ToLower(*out.LoadBalancers[0].DNSName)
	return s.ids["dns-of:"+symbol]
}

func (s seeder) listener(lbARN *string, l Listener) {
	out, err := s.ELB.CreateListener(s.Ctx, &elb.CreateListenerInput{
		LoadBalancerArn: lbARN, Protocol: l.Protocol, Port: &l.Port, SslPolicy: l.SSLPolicy, Certificates: l.Certificates,
		DefaultActions: l.DefaultActions, Tags: pairsOf[elbtypes.Tag](l.Tags),
	})
	s.Must(err)
	arn := out.Listeners[0].ListenerArn
	for _, certificate := range l.SNICertificates {
		_, err := s.ELB.AddListenerCertificates(s.Ctx, &elb.AddListenerCertificatesInput{ListenerArn: arn, Certificates: []elbtypes.Certificate{{CertificateArn: &certificate}}})
		s.Must(err)
	}
	for _, r := range l.Rules {
		_, err := s.ELB.CreateRule(s.Ctx, &elb.CreateRuleInput{ListenerArn: arn, Priority: &r.Priority, Conditions: r.Conditions, Actions: r.Actions, Tags: pairsOf[elbtypes.Tag](r.Tags)})
		s.Must(err)
	}
}

func (s seeder) kubernetes(k Kubernetes) {
	for key, recorded := range k.Objects {
		parts := strings.Split(key, "/")
		meta := metav1.ObjectMeta{Namespace: parts[1], Name: parts[2]}
		var obj client.Object = &corev1.Service{ObjectMeta: meta}
		if parts[0] == "Ingress" {
			obj = &networkingv1.Ingress{ObjectMeta: meta}
		}
		s.Patch(key, fmt.Sprintf(`{"metadata": {"finalizers": %s}}`, text(recorded.Finalizers)))
		s.Must(s.Kube.Status().Patch(s.Ctx, obj, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"status": %s}`, text(recorded.Status)))))
	}
	for _, recorded := range k.TargetGroupBindings {
		b := &v1beta1.TargetGroupBinding{ObjectMeta: metav1.ObjectMeta{Namespace: recorded.Namespace, Name: recorded.Name}}
		_, err := controllerutil.CreateOrUpdate(s.Ctx, s.Kube, b, func() error {
			b.Labels, b.Finalizers, b.Spec = recorded.Labels, recorded.Finalizers, recorded.Spec
			for _, key := range recorded.AnnotationKeys {
				metav1.SetMetaDataAnnotation(&b.ObjectMeta, key, "recorded")
			}
			return nil
		})
		s.Must(err)
	}
}
