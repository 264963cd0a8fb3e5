package lattice

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/vpclattice"
	"github.com/aws/aws-sdk-go-v2/service/vpclattice/types"

	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/inventory"
	"github.com/moorline/moorline/internal/stack"
)

// VPCAssociation lets clients in the cluster's VPC into a service network.
type VPCAssociation struct {
	Network stack.Ref `stack:"replace"`
	// SecurityGroups stay when none is wanted, since AWS cannot take away the last.
	SecurityGroups stack.Set[string] `stack:"optional"`
	// Tags repeats the resource's, for the case that somebody else has made the association.
	Tags map[string]string `stack:"create"`
}

// Kind implements stack.Spec.
func (VPCAssociation) Kind() string { return "lattice.VPCAssociation" }

// Key implements stack.Keyed.
func (a VPCAssociation) Key() string { return string(a.Network) }

// VPCAssociations returns the kind, which comes after networks and auth policies.
func (c *Client) VPCAssociations() stack.Driver {
	return stack.Drive(vpcAssociations{tagger[VPCAssociation]{c}})
}

type vpcAssociations struct{ tagger[VPCAssociation] }

// The default network's association passes between two stacks, so the tag ManagedBy alone is its proof.
func (vpcAssociations) Traits() stack.Traits { return stack.Traits{Proof: stack.ByParent} }

func (c *Client) listVPCLinks(ctx context.Context, _ []string) (map[string]*types.ServiceNetworkVpcAssociationSummary, error) {
	all, err := client.All(ctx, sdk.NewListServiceNetworkVpcAssociationsPaginator(c.api, &sdk.ListServiceNetworkVpcAssociationsInput{VpcIdentifier: &c.cluster.VPCID, MaxResults: fullPage}),
		func(page *sdk.ListServiceNetworkVpcAssociationsOutput) []types.ServiceNetworkVpcAssociationSummary {
			return page.Items
		})
	return client.Index(all, func(a *types.ServiceNetworkVpcAssociationSummary) *string { return a.Arn }), err
}

func (k vpcAssociations) read(ctx context.Context, arn string) (f stack.Found[VPCAssociation], err error) {
	out, err := k.api.GetServiceNetworkVpcAssociation(ctx, &sdk.GetServiceNetworkVpcAssociationInput{ServiceNetworkVpcAssociationIdentifier: &arn})
	if err != nil {
		return f, err
	}
	k.noteVersion(out.Arn, out.LastUpdatedAt)
	f.ID, f.Outputs = arn, map[string]string{}
	f.Spec = VPCAssociation{Network: stack.Ref(aws.ToString(out.ServiceNetworkArn)), SecurityGroups: out.SecurityGroupIds}
	f.State, f.Detail = stateOf(out.Status)
	return f, nil
}

func (k vpcAssociations) Observe(ctx context.Context, q stack.Query[VPCAssociation]) ([]stack.Found[VPCAssociation], error) {
	if len(q.Wanted)+len(q.Records) == 0 && q.Options[VPCAssociation{}.Kind()] == "" {
		return nil, nil
	}
	all, err := k.listVPCLinks(ctx, nil)
	if err != nil {
		return nil, err
	}
	var arns []string
	for arn, link := range all {
		if slices.Contains([]string{aws.ToString(link.ServiceNetworkName), aws.ToString(link.ServiceNetworkId)}, q.Options[NetworkOption]) {
			arns = append(arns, arn)
		}
	}
	found, err := readAll(ctx, k.Client, arns, k.read)
	if len(q.Wanted) == 0 {
		return slices.DeleteFunc(found, func(f stack.Found[VPCAssociation]) bool { return !manages(k.Client, q, f) }), err
	}
	for i := range found {
		if !manages(k.Client, q, found[i]) {
			borrow(&found[i], q.Wanted[0].Spec.Tags)
		}
	}
	return found, err
}

func (k vpcAssociations) Sweep(ctx context.Context, known []stack.Found[VPCAssociation]) ([]stack.Found[VPCAssociation], error) {
	all, err := k.vpcLinks.List(inventory.ForSweep(ctx))
	if err != nil {
		return nil, err
	}
	return refresh(ctx, k.Client, known, glimpses(all, func(a *types.ServiceNetworkVpcAssociationSummary) glimpse {
		return glimpse{string(a.Status), a.LastUpdatedAt}
	}), k.read)
}

func (k vpcAssociations) Create(ctx context.Context, want VPCAssociation, tags map[string]string) (f stack.Found[VPCAssociation], err error) {
	out, err := k.api.CreateServiceNetworkVpcAssociation(ctx, &sdk.CreateServiceNetworkVpcAssociationInput{
		ServiceNetworkIdentifier: new(want.Network.String()), VpcIdentifier: &k.cluster.VPCID, SecurityGroupIds: want.SecurityGroups, Tags: tags,
	})
	if err != nil {
		return f, taken(err, k.vpcLinks.Doubt, "a VPC can be associated with only one service network")
	}
	f = stack.Found[VPCAssociation]{ID: *out.Arn, Spec: VPCAssociation{Network: want.Network, SecurityGroups: out.SecurityGroupIds}}
	f.State, f.Detail = stateOf(out.Status)
	return k.created(f, tags)
}

func notOurs(f stack.Found[VPCAssociation]) error {
	if f.Outputs[borrowedOutput] == "" {
		return nil
	}
	return stack.Refuse(stack.Conflict, "%s was not made by this cluster and is left as it is; change it in AWS, or annotate the Gateway with moorline.dev/adopt", f.ID)
}

func (k vpcAssociations) Update(ctx context.Context, u stack.Update[VPCAssociation]) error {
	if err := notOurs(u.Found); err != nil {
		return err
	}
	return client.WaitOn(failure(k.api.UpdateServiceNetworkVpcAssociation(ctx, &sdk.UpdateServiceNetworkVpcAssociationInput{
		ServiceNetworkVpcAssociationIdentifier: &u.ID, SecurityGroupIds: u.Want.SecurityGroups,
	})), "an earlier change to end", conflict)
}

func (k vpcAssociations) Delete(ctx context.Context, r stack.Removal[VPCAssociation]) error {
	err := notOurs(r.Found)
	if err == nil && r.State != stack.Deleting {
		_, err = k.api.DeleteServiceNetworkVpcAssociation(ctx, &sdk.DeleteServiceNetworkVpcAssociationInput{ServiceNetworkVpcAssociationIdentifier: &r.ID})
		k.vpcLinks.Doubt()
	}
	return deleting(err, r.ID)
}
