package lattice

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/vpclattice"
	"github.com/aws/aws-sdk-go-v2/service/vpclattice/types"

	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/inventory"
	"github.com/moorline/moorline/internal/stack"
)

// Service is a Lattice service. A stack has at most one, named [ServiceResource].
type Service struct {
	Name           string `stack:"replace"`
	CustomDomain   string `stack:"replace"`
	CertificateARN string `stack:"optional"`
}

// Kind implements stack.Spec.
func (Service) Kind() string { return "lattice.Service" }

// ServiceResource is the name of a stack's service.
const ServiceResource = "service"

// The outputs of a service.
const (
	NameOutput         = "name"
	DNSNameOutput      = "dnsName"
	CustomDomainOutput = "customDomain"
	// SemanticsOutput repeats the tag SemanticsTag.
	SemanticsOutput = "semantics"
)

// SemanticsTag is on the services whose rules follow the Gateway API to the letter.
const SemanticsTag = "moorline.dev/semantics"

// Services returns the kind.
func (c *Client) Services() stack.Driver { return stack.Drive(services{tagger[Service]{c}}) }

type services struct{ tagger[Service] }

// Two services cannot stand side by side: a target group serves only one, and the new one has another DNS name.
func (services) Traits() stack.Traits { return stack.Traits{Replacement: stack.AfterApproval} }

func (c *Client) listServices(ctx context.Context, _ []string) (map[string]*types.ServiceSummary, error) {
	all, err := client.All(ctx, sdk.NewListServicesPaginator(c.api, &sdk.ListServicesInput{MaxResults: fullPage}),
		func(page *sdk.ListServicesOutput) []types.ServiceSummary { return page.Items })
	return client.Index(all, func(s *types.ServiceSummary) *string { return s.Arn }), err
}

// ServiceTags returns the tags of the service with a name, and whether there is one.
func (c *Client) ServiceTags(ctx context.Context, name string) (tags map[string]string, exists bool, err error) {
	all, err := c.services.List(ctx)
	for arn, s := range all {
		if *s.Name == name && err == nil {
			tags, err = c.Tags(ctx, arn)
			return tags, true, err
		}
	}
	return nil, false, err
}

func foundService(s *sdk.GetServiceOutput) stack.Found[Service] {
	f := stack.Found[Service]{
		ID: *s.Arn, Name: ServiceResource,
		Spec: Service{Name: *s.Name, CustomDomain: aws.ToString(s.CustomDomainName), CertificateARN: aws.ToString(s.CertificateArn)},
	}
	f.Outputs = map[string]string{NameOutput: f.Spec.Name, CustomDomainOutput: f.Spec.CustomDomain, DNSNameOutput: aws.ToString(cmp.Or(s.DnsEntry, &types.DnsEntry{}).DomainName)}
	f.State, f.Detail = stateOf(s.Status)
	f.Detail = cmp.Or(aws.ToString(s.FailureMessage), f.Detail)
	return f
}

func (c *Client) readService(ctx context.Context, arn string) (stack.Found[Service], error) {
	out, err := c.api.GetService(ctx, &sdk.GetServiceInput{ServiceIdentifier: &arn})
	if client.IsCode(err, notFound) {
		c.services.Drop(arn)
	}
	if err != nil {
		return stack.Found[Service]{}, err
	}
	c.noteVersion(out.Arn, out.LastUpdatedAt)
	return foundService(out), nil
}

func (k services) Observe(ctx context.Context, q stack.Query[Service]) ([]stack.Found[Service], error) {
	all, err := k.services.List(listing(ctx, q))
	if err != nil {
		return nil, err
	}
	// A name that is merely possible says nothing without the tags, but whoever holds a wanted one is in the way.
	asked := append(client.Map(q.Wanted, func(w stack.Wanted[Service]) string { return w.Spec.Name }), q.Lookup)
	possible := strings.Split(q.Options[ServiceNamesOption], ",")
	arns := append(recordedIDs(q), k.marked(ctx, slices.Collect(maps.Keys(all)), q.Marks)...)
	for arn, s := range all {
		if slices.Contains(asked, *s.Name) || slices.Contains(possible, *s.Name) || arn == q.Lookup {
			arns = append(arns, arn)
		}
	}
	found, err := readAll(ctx, k.Client, arns, k.readService)
	for _, f := range found {
		f.Outputs[SemanticsOutput] = f.Tags[SemanticsTag]
	}
	return slices.DeleteFunc(found, func(f stack.Found[Service]) bool {
		_, recorded := recordOf(q, f.ID)
		// Routes of different kinds can have the same name, and so the same marks.
		if routeType, ok := f.Tags[RouteTypeTag]; ok && routeType != q.Options[RouteTypeTag] {
			return true
		}
		return !recorded && !inventory.HasTags(f.Tags, q.Marks) && !slices.Contains(asked, f.Spec.Name) && f.ID != q.Lookup
	}), err
}

func (k services) Sweep(ctx context.Context, known []stack.Found[Service]) ([]stack.Found[Service], error) {
	all, err := k.services.List(inventory.ForSweep(ctx))
	if err != nil {
		return nil, err
	}
	return refresh(ctx, k.Client, known, glimpses(all, func(s *types.ServiceSummary) glimpse { return glimpse{string(s.Status), s.LastUpdatedAt} }), k.readService)
}

func (k services) Create(ctx context.Context, want Service, tags map[string]string) (f stack.Found[Service], err error) {
	out, err := k.api.CreateService(ctx, &sdk.CreateServiceInput{
		Name: &want.Name, CustomDomainName: client.Optional(want.CustomDomain), CertificateArn: client.Optional(want.CertificateARN), Tags: tags,
	})
	if err != nil {
		return f, taken(err, k.services.Doubt, "choose another name with the annotation "+TagPrefix+"service-name-override")
	}
	k.services.Put(*out.Arn, &types.ServiceSummary{Arn: out.Arn, Name: out.Name, Status: out.Status})
	f = foundService(&sdk.GetServiceOutput{
		Arn: out.Arn, Name: out.Name, CustomDomainName: out.CustomDomainName, CertificateArn: out.CertificateArn, DnsEntry: out.DnsEntry, Status: out.Status,
	})
	f.Outputs[SemanticsOutput] = tags[SemanticsTag]
	return k.created(f, tags)
}

func (k services) Update(ctx context.Context, u stack.Update[Service]) error {
	return failure(k.api.UpdateService(ctx, &sdk.UpdateServiceInput{ServiceIdentifier: &u.ID, CertificateArn: &u.Want.CertificateARN}))
}

// Delete first removes the service's associations, which AWS does not take along.
func (k services) Delete(ctx context.Context, r stack.Removal[Service]) error {
	if r.State == stack.Deleting {
		return deleting(nil, r.ID)
	}
	links, err := k.associationsOf(ctx, r.ID)
	if err != nil {
		return ignoreMissing(err)
	}
	var pending, others error
	for _, link := range links {
		if link.Tags[ManagedByTag] != k.cluster.Owner() && link.State != stack.Deleting {
			others = stack.Refuse(stack.Blocked, "somebody else has associated it with the service network %s; delete the association %s", link.Spec.Network, link.ID)
		} else if err := k.dissociate(ctx, link); stack.IsWaiting(err) {
			pending = err
		} else if err != nil {
			return err
		}
	}
	if err := cmp.Or(others, pending); err != nil {
		return err
	}
	return deleting(failure(k.api.DeleteService(ctx, &sdk.DeleteServiceInput{ServiceIdentifier: &r.ID})), r.ID)
}
