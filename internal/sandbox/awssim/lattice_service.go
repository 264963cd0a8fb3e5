package awssim

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/vpclattice"
	lt "github.com/aws/aws-sdk-go-v2/service/vpclattice/types"
)

// latticeAuth is the access control of a service or a network.
type latticeAuth struct {
	Type   lt.AuthType
	Policy string
}

type latticeService struct {
	latticeResource
	Name, DNSName             string
	CustomDomain, Certificate string
	Auth                      latticeAuth
}

func (r *request) describeService(s *latticeService) *vpclattice.GetServiceOutput {
	out := &vpclattice.GetServiceOutput{
		Arn: &s.arn, Id: &s.id, Name: &s.Name, AuthType: s.Auth.Type, CertificateArn: optional(s.Certificate), CustomDomainName: optional(s.CustomDomain),
		CreatedAt: new(s.created), LastUpdatedAt: new(s.updated), Status: lt.ServiceStatus(r.state(&s.latticeResource)),
	}
	if out.Status != stateCreating {
		out.DnsEntry = &lt.DnsEntry{DomainName: &s.DNSName, HostedZoneId: new("Z09127221KTH2CEXAMPLE")}
	}
	return out
}

func (r *request) checkServiceCertificate(arn *string, domain string) error {
	if val(arn) != "" && (r.Certificates[*arn] == nil || domain == "") {
		return latticeInvalid("The certificate %s does not exist, or the service has no custom domain name", *arn)
	}
	return nil
}

func createService(r *request, in *vpclattice.CreateServiceInput) (*vpclattice.CreateServiceOutput, error) {
	services := owned(r, r.sim.lattice.services)
	if err := cmp.Or(checkLatticeName(in.Name, "svc", 40), r.checkServiceCertificate(in.CertificateArn, val(in.CustomDomainName))); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(services, func(s *latticeService) bool { return s.Name == *in.Name }) {
		return nil, latticeConflict("A service named %s already exists", *in.Name)
	}
	if err := withinQuota("services per region", len(services), r.Quotas.LatticeServices); err != nil {
		return nil, err
	}
	s := &latticeService{
		latticeResource: r.newLatticeResource("", "service", "svc", in.Tags), Name: *in.Name,
		CustomDomain: val(in.CustomDomainName), Certificate: val(in.CertificateArn), Auth: latticeAuth{Type: cmp.Or(in.AuthType, lt.AuthTypeNone)},
	}
	s.DNSName = s.Name + strings.TrimPrefix(s.id, "svc") + ".7d67968.vpc-lattice-svcs." + r.Scope.Region + ".on.aws"
	r.sim.lattice.services[s.arn] = s
	return reshape[vpclattice.CreateServiceOutput](r.describeService(s)), nil
}

func getService(r *request, in *vpclattice.GetServiceInput) (*vpclattice.GetServiceOutput, error) {
	s, err := find(r, r.sim.lattice.services, in.ServiceIdentifier)
	if err != nil {
		return nil, err
	}
	return r.describeService(s), nil
}

func listServices(r *request, in *vpclattice.ListServicesInput) (*vpclattice.ListServicesOutput, error) {
	items, next := latticePage(r, owned(r, r.sim.lattice.services), in.NextToken, in.MaxResults, func(s *latticeService) lt.ServiceSummary {
		return *reshape[lt.ServiceSummary](r.describeService(s))
	})
	return &vpclattice.ListServicesOutput{Items: items, NextToken: next}, nil
}

func (r *request) activeService(identifier *string) (*latticeService, error) {
	s, err := find(r, r.sim.lattice.services, identifier)
	if err != nil {
		return nil, err
	}
	return s, r.active(&s.latticeResource)
}

func updateService(r *request, in *vpclattice.UpdateServiceInput) (*vpclattice.UpdateServiceOutput, error) {
	s, err := r.activeService(in.ServiceIdentifier)
	if err != nil {
		return nil, err
	}
	if err := r.checkServiceCertificate(in.CertificateArn, s.CustomDomain); err != nil {
		return nil, err
	}
	s.Auth.Type, s.Certificate, s.updated = cmp.Or(in.AuthType, s.Auth.Type), *cmp.Or(in.CertificateArn, &s.Certificate), r.now
	return reshape[vpclattice.UpdateServiceOutput](r.describeService(s)), nil
}

func deleteService(r *request, in *vpclattice.DeleteServiceInput) (*vpclattice.DeleteServiceOutput, error) {
	s, err := find(r, r.sim.lattice.services, in.ServiceIdentifier)
	if err != nil {
		return nil, err
	}
	if len(matching(r.sim.lattice.serviceLinks, func(l *serviceLink) bool { return l.Service == s.arn })) > 0 {
		return nil, latticeConflict("The service %s is associated with a service network", s.id)
	}
	err = r.startDeleting(&s.latticeResource)
	return reshape[vpclattice.DeleteServiceOutput](r.describeService(s)), err
}

// holder finds the service or network that an auth policy or a log subscription belongs to.
func (r *request) holder(identifier *string) (*latticeResource, *latticeAuth, error) {
	if s, err := find(r, r.sim.lattice.services, identifier); err == nil {
		return &s.latticeResource, &s.Auth, nil
	}
	n, err := r.ownNetwork(identifier)
	if err != nil {
		return nil, nil, err
	}
	return &n.latticeResource, &n.Auth, nil
}

func (a *latticeAuth) state() lt.AuthPolicyState {
	if a.Type == lt.AuthTypeAwsIam {
		return lt.AuthPolicyStateActive
	}
	return lt.AuthPolicyStateInactive
}

func putAuthPolicy(r *request, in *vpclattice.PutAuthPolicyInput) (*vpclattice.PutAuthPolicyOutput, error) {
	_, auth, err := r.holder(in.ResourceIdentifier)
	if err != nil {
		return nil, err
	}
	const longest = 10000
	var document map[string]json.RawMessage
	if json.Unmarshal([]byte(val(in.Policy)), &document) != nil || len(statementsOf(val(in.Policy))) == 0 || len(*in.Policy) > longest {
		return nil, latticeInvalid("The policy is not a valid IAM policy document of at most %d characters", longest)
	}
	// AWS does not keep a policy's layout.
	auth.Policy = string(must(json.Marshal(document)))
	return &vpclattice.PutAuthPolicyOutput{Policy: new(auth.Policy), State: auth.state()}, nil
}

func getAuthPolicy(r *request, in *vpclattice.GetAuthPolicyInput) (*vpclattice.GetAuthPolicyOutput, error) {
	_, auth, err := r.holder(in.ResourceIdentifier)
	if err != nil || auth.Policy == "" {
		return &vpclattice.GetAuthPolicyOutput{}, err
	}
	return &vpclattice.GetAuthPolicyOutput{Policy: &auth.Policy, State: auth.state()}, nil
}

func deleteAuthPolicy(r *request, in *vpclattice.DeleteAuthPolicyInput) (*vpclattice.DeleteAuthPolicyOutput, error) {
	_, auth, err := r.holder(in.ResourceIdentifier)
	switch {
	case err != nil:
		return nil, err
	case auth.Type == lt.AuthTypeAwsIam:
		return nil, latticeInvalid("The auth type must be NONE before the auth policy is deleted")
	case auth.Policy == "":
		return nil, latticeMissing("There is no auth policy")
	}
	auth.Policy = ""
	return &vpclattice.DeleteAuthPolicyOutput{}, nil
}

type logSubscription struct {
	latticeResource
	Resource, Destination string
}

func (s *logSubscription) summary() lt.AccessLogSubscriptionSummary {
	// A log group's ARN comes back with the wildcard for its streams.
	destination := s.Destination
	if destinationType(destination) == "logs" {
		destination = strings.TrimSuffix(destination, ":*") + ":*"
	}
	return lt.AccessLogSubscriptionSummary{
		Arn: &s.arn, Id: &s.id, DestinationArn: &destination, CreatedAt: new(s.created), LastUpdatedAt: new(s.updated),
		ResourceArn: &s.Resource, ResourceId: new(s.Resource[strings.LastIndex(s.Resource, "/")+1:]),
	}
}

func destinationType(arn string) string {
	if parts := strings.SplitN(arn, ":", 6); len(parts) == 6 && oneOf(parts[2], "s3", "logs", "firehose") {
		return parts[2]
	}
	return ""
}

func createLogSubscription(r *request, in *vpclattice.CreateAccessLogSubscriptionInput) (*vpclattice.CreateAccessLogSubscriptionOutput, error) {
	holder, _, err := r.holder(in.ResourceIdentifier)
	if err != nil {
		return nil, err
	}
	kind := destinationType(val(in.DestinationArn))
	if kind == "" {
		return nil, latticeInvalid("%s is not a bucket, a log group or a delivery stream", val(in.DestinationArn))
	}
	if slices.ContainsFunc(childrenOf(holder.arn, r.sim.lattice.subscriptions), func(s *logSubscription) bool { return destinationType(s.Destination) == kind }) {
		return nil, latticeConflict("%s already has a subscription with this type of destination", holder.id)
	}
	s := &logSubscription{r.newLatticeResource("", "accesslogsubscription", "als", in.Tags), holder.arn, *in.DestinationArn}
	s.parent, r.sim.lattice.subscriptions[s.arn] = holder.arn, s
	return reshape[vpclattice.CreateAccessLogSubscriptionOutput](new(s.summary())), nil
}

func listLogSubscriptions(r *request, in *vpclattice.ListAccessLogSubscriptionsInput) (*vpclattice.ListAccessLogSubscriptionsOutput, error) {
	holder, _, err := r.holder(in.ResourceIdentifier)
	if err != nil {
		return nil, err
	}
	items, next := latticePage(r, childrenOf(holder.arn, r.sim.lattice.subscriptions), in.NextToken, in.MaxResults, (*logSubscription).summary)
	return &vpclattice.ListAccessLogSubscriptionsOutput{Items: items, NextToken: next}, nil
}

func updateLogSubscription(r *request, in *vpclattice.UpdateAccessLogSubscriptionInput) (*vpclattice.UpdateAccessLogSubscriptionOutput, error) {
	s, err := find(r, r.sim.lattice.subscriptions, in.AccessLogSubscriptionIdentifier)
	if err != nil {
		return nil, err
	}
	if destinationType(val(in.DestinationArn)) != destinationType(s.Destination) {
		return nil, latticeConflict("The type of a subscription's destination cannot be changed")
	}
	s.Destination, s.updated = *in.DestinationArn, r.now
	return reshape[vpclattice.UpdateAccessLogSubscriptionOutput](new(s.summary())), nil
}

func deleteLogSubscription(r *request, in *vpclattice.DeleteAccessLogSubscriptionInput) (*vpclattice.DeleteAccessLogSubscriptionOutput, error) {
	s, err := find(r, r.sim.lattice.subscriptions, in.AccessLogSubscriptionIdentifier)
	if err == nil {
		r.deleteAtOnce(&s.latticeResource)
	}
	return &vpclattice.DeleteAccessLogSubscriptionOutput{}, err
}
