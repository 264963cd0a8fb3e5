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

// Network is a service network. Its name in the stack is its name in AWS.
type Network struct {
	Name string `stack:"create"`
}

// Kind implements stack.Spec.
func (Network) Kind() string { return "lattice.Network" }

// NoNetwork is the reason of the error for a service network that does not exist.
const NoNetwork stack.Reason = "ServiceNetworkNotFound"

// KnownNetwork is a service network that the account can use.
type KnownNetwork struct{ ARN, Name string }

// FindNetwork returns the service network with a name or id, which may be another account's.
func (c *Client) FindNetwork(ctx context.Context, nameOrID string) (KnownNetwork, error) {
	found, err := inventory.Seek(ctx, func(ctx context.Context) (found []KnownNetwork, ok bool, err error) {
		consider := func(arn, name *string) {
			if aws.ToString(name) == nameOrID || IDOf(aws.ToString(arn)) == nameOrID {
				found = append(found, KnownNetwork{*arn, aws.ToString(name)})
			}
		}
		all, err := c.networks.List(ctx)
		for _, n := range all {
			consider(n.Arn, n.Name)
		}
		if len(found) == 0 && err == nil {
			// A shared network may be known only by the VPC's association with it.
			var links map[string]*types.ServiceNetworkVpcAssociationSummary
			links, err = c.vpcLinks.List(ctx)
			for _, link := range links {
				consider(link.ServiceNetworkArn, link.ServiceNetworkName)
			}
		}
		return found, len(found) == 1, err
	})
	switch {
	case err != nil:
		return KnownNetwork{}, err
	case len(found) == 0:
		return KnownNetwork{}, stack.Refuse(NoNetwork, "no service network is named %q; create one, as a ServiceNetwork does, or rename the Gateway", nameOrID)
	case len(found) > 1:
		ids := client.Map(found, func(n KnownNetwork) string { return IDOf(n.ARN) })
		slices.Sort(ids)
		return KnownNetwork{}, stack.Refuse(stack.Invalid, "%d service networks are named %q; name the Gateway after one of their ids, %v", len(ids), nameOrID, ids)
	}
	return found[0], nil
}

func (c *Client) listNetworks(ctx context.Context, _ []string) (map[string]*types.ServiceNetworkSummary, error) {
	all, err := client.All(ctx, sdk.NewListServiceNetworksPaginator(c.api, &sdk.ListServiceNetworksInput{MaxResults: fullPage}),
		func(page *sdk.ListServiceNetworksOutput) []types.ServiceNetworkSummary { return page.Items })
	return client.Index(all, func(n *types.ServiceNetworkSummary) *string { return n.Arn }), err
}

// Networks returns the kind.
func (c *Client) Networks() stack.Driver { return stack.Drive(networks{tagger[Network]{c}}) }

type networks struct{ tagger[Network] }

func (networks) Traits() stack.Traits { return stack.Traits{} }

func (k networks) Observe(ctx context.Context, q stack.Query[Network]) ([]stack.Found[Network], error) {
	if len(q.Wanted)+len(q.Records) == 0 && q.Options[Network{}.Kind()] == "" {
		return nil, nil
	}
	all, err := k.networks.List(ctx)
	if err != nil {
		return nil, err
	}
	var arns []string
	for arn, n := range all {
		if *n.Name == q.Options[NetworkOption] && k.inAccount(arn) {
			arns = append(arns, arn)
		}
	}
	return readAll(ctx, k.Client, arns, func(_ context.Context, arn string) (stack.Found[Network], error) {
		return foundNetwork(arn, *all[arn].Name), nil
	})
}

func foundNetwork(arn, name string) stack.Found[Network] {
	return stack.Found[Network]{ID: arn, Name: name, Spec: Network{name}}
}

func (k networks) Sweep(ctx context.Context, known []stack.Found[Network]) ([]stack.Found[Network], error) {
	all, err := k.networks.List(inventory.ForSweep(ctx))
	return inventory.Overlay(known, all, func(*stack.Found[Network], *types.ServiceNetworkSummary) {}), err
}

func (k networks) Create(ctx context.Context, want Network, tags map[string]string) (stack.Found[Network], error) {
	out, err := k.api.CreateServiceNetwork(ctx, &sdk.CreateServiceNetworkInput{Name: &want.Name, Tags: tags})
	if err != nil {
		return stack.Found[Network]{}, taken(err, k.networks.Doubt, "it will be used as it is")
	}
	k.networks.Put(*out.Arn, &types.ServiceNetworkSummary{Arn: out.Arn, Name: out.Name})
	return k.created(foundNetwork(*out.Arn, want.Name), tags)
}

// Update is never called: nothing but the tags can change.
func (networks) Update(context.Context, stack.Update[Network]) error { return nil }

func (k networks) Delete(ctx context.Context, r stack.Removal[Network]) error {
	err := ignoreMissing(failure(k.api.DeleteServiceNetwork(ctx, &sdk.DeleteServiceNetworkInput{ServiceNetworkIdentifier: &r.ID})))
	if err == nil {
		k.networks.Drop(r.ID)
	}
	return client.WaitOn(err, "its associations to be deleted", conflict)
}
