// Package lattice holds the kinds of VPC Lattice resource, one to a file, and the inventory that they share. It
// makes no call to any other service.
//
// Of the internal packages it imports only stack, aws/client, aws/inventory and aws/priority.
package lattice

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/vpclattice"
	"github.com/aws/aws-sdk-go-v2/service/vpclattice/types"
	"k8s.io/utils/lru"

	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/inventory"
	"github.com/moorline/moorline/internal/stack"
)

// The tags of the AWS Gateway API controller, which other clusters read too.
const (
	TagPrefix           = "application-networking.k8s.aws/"
	ManagedByTag        = TagPrefix + "ManagedBy"
	ClusterNameTag      = TagPrefix + "ClusterName"
	RouteNameTag        = TagPrefix + "RouteName"
	RouteNamespaceTag   = TagPrefix + "RouteNamespace"
	RouteTypeTag        = TagPrefix + "RouteType"
	ServiceNameTag      = TagPrefix + "ServiceName"
	ServiceNamespaceTag = TagPrefix + "ServiceNamespace"
	SourceTypeTag       = TagPrefix + "SourceTypeKey"
	ProtocolVersionTag  = TagPrefix + "ProtocolVersion"
	AccessLogPolicyTag  = TagPrefix + "AccessLogPolicy"
)

// Keys of [stack.Identity.Options]. Besides these, RouteTypeTag and SourceTypeTag give the value that the stack's
// service and target groups have for that tag, and the name of a kind, with any value, has that kind looked for
// although it is neither wanted nor recorded.
const (
	// ServiceNamesOption lists the names that the stack's service may have, separated by commas.
	ServiceNamesOption = "lattice.serviceNames"
	// NetworkOption is the name of the service network that the stack is about.
	NetworkOption = "lattice.network"
)

// Cluster is where target groups are made, and in whose name.
type Cluster struct{ Account, Name, VPCID string }

// Owner is the value of [ManagedByTag].
func (c Cluster) Owner() string { return c.Account + "/" + c.Name + "/" + c.VPCID }

// Client is Lattice in the controller's own account and region.
type Client struct {
	api     *sdk.Client
	cluster Cluster

	// These are only ever listed. Lattice has no batched get, so a kind reads its own resources one by one.
	services *inventory.Table[*types.ServiceSummary]
	groups   *inventory.Table[*types.TargetGroupSummary]
	networks *inventory.Table[*types.ServiceNetworkSummary]
	vpcLinks *inventory.Table[*types.ServiceNetworkVpcAssociationSummary]

	tags      *inventory.Table[map[string]string]
	searching inventory.Turns
	// versions holds when each resource had last been updated at the time that it was read in full.
	versions *lru.Cache
	rota     rota
}

// For returns the Client.
func For(pool *client.Pool, cluster Cluster) *Client {
	return client.Shared(pool, stack.Location{}, func(config aws.Config) *Client {
		c := &Client{api: sdk.NewFromConfig(config), cluster: cluster, versions: lru.New(1 << 16)}
		c.services, c.groups = inventory.NewTable(c.listServices), inventory.NewTable(c.listGroups)
		c.networks, c.vpcLinks = inventory.NewTable(c.listNetworks), inventory.NewTable(c.listVPCLinks)
		c.tags = inventory.NewTable(c.readTags)
		return c
	})
}

var fullPage = new(int32(100))

const (
	notFound = "ResourceNotFoundException"
	conflict = "ConflictException"
	// soon is when to first look again at what is being deleted.
	soon = 200 * time.Millisecond
)

func failure[Output any](_ Output, err error) error { return err }

func ignoreMissing(err error) error { return client.IgnoreCodes(err, notFound) }

// taken turns a create's conflict into a refusal, and has the listing that did not show the cause made again.
func taken(err error, doubt func(), advice string) error {
	if !client.IsCode(err, conflict) {
		return err
	}
	doubt()
	return stack.Refuse(stack.Conflict, "%w; %s", err, advice)
}

// deleting is the answer of a deletion that AWS carries out in its own time.
func deleting(err error, arn string) error {
	if err == nil {
		return stack.Wait(soon, "AWS to finish deleting %s", IDOf(arn))
	}
	return ignoreMissing(client.WaitOn(err, IDOf(arn)+" to be free for deletion", conflict))
}

func stateOf[Status ~string](status Status) (stack.State, string) {
	switch status {
	case "ACTIVE", "UPDATE_FAILED":
		return stack.Ready, ""
	case "DELETE_IN_PROGRESS":
		return stack.Deleting, string(status)
	case "CREATE_FAILED", "DELETE_FAILED":
		return stack.Failed, string(status)
	}
	return stack.Busy, string(status)
}

// IDOf returns the id in an ARN.
func IDOf(arn string) string { return arn[strings.LastIndex(arn, "/")+1:] }

// scopeOf returns all of an ARN before the resource's type.
func scopeOf(arn string) string { return arn[:strings.LastIndex(arn, ":")+1] }

func (c *Client) inAccount(arn string) bool {
	return strings.HasSuffix(scopeOf(arn), ":"+c.cluster.Account+":")
}

func idsOf[S stack.Spec](found []stack.Found[S]) []string {
	return client.Map(found, func(f stack.Found[S]) string { return f.ID })
}

func recordOf[S stack.Spec](q stack.Query[S], arn string) (stack.Record, bool) {
	if i := slices.IndexFunc(q.Records, func(r stack.Record) bool { return r.ID == arn }); i >= 0 {
		return q.Records[i], true
	}
	return stack.Record{}, false
}

func recordedIDs[S stack.Spec](q stack.Query[S]) []string {
	return slices.DeleteFunc(client.Map(q.Records, func(r stack.Record) string { return r.ID }), func(id string) bool { return id == "" })
}

// listing returns the context in which to list candidates.
func listing[S stack.Spec](ctx context.Context, q stack.Query[S]) context.Context {
	if q.Search || q.Deleting && len(q.StackIDs) == 0 {
		return ctx
	}
	return inventory.Remembered(ctx)
}

// A reader reads one resource in full, but for its tags.
type reader[S stack.Spec] func(ctx context.Context, arn string) (stack.Found[S], error)

// readAll returns those of the resources that exist, with their tags.
func readAll[S stack.Spec](ctx context.Context, c *Client, arns []string, read reader[S]) ([]stack.Found[S], error) {
	var all []stack.Found[S]
	for _, arn := range slices.Compact(slices.Sorted(slices.Values(arns))) {
		f, err := read(ctx, arn)
		if err == nil {
			f.Tags, err = c.Tags(ctx, arn)
			all = append(all, f)
		}
		if ignoreMissing(err) != nil {
			return nil, err
		}
	}
	return all, nil
}

func (c *Client) readTags(ctx context.Context, arns []string) (map[string]map[string]string, error) {
	all := map[string]map[string]string{}
	for _, arn := range arns {
		out, err := c.api.ListTagsForResource(ctx, &sdk.ListTagsForResourceInput{ResourceArn: &arn})
		if err == nil {
			all[arn] = out.Tags
		} else if !client.IsCode(err, notFound) {
			return nil, err
		}
	}
	return all, nil
}

// Tags returns a resource's tags. One of another account, whose tags cannot be read, has none.
func (c *Client) Tags(ctx context.Context, arn string) (map[string]string, error) {
	if !c.inAccount(arn) {
		return nil, nil
	}
	found, err := c.tags.Get(ctx, arn)
	return found[arn], err
}

// learnTags reads the tags that are not known yet, each once however many stacks ask at the same time.
func (c *Client) learnTags(ctx context.Context, arns []string) (map[string]map[string]string, error) {
	ctx = inventory.Remembered(ctx)
	_, unknown := c.tags.Peek(ctx, arns)
	for _, arn := range unknown {
		if err := c.searching.Take(ctx, func() error { return failure(c.tags.Get(ctx, arn)) }); err != nil {
			return nil, err
		}
	}
	known, _ := c.tags.Peek(ctx, arns)
	return known, nil
}

// marked returns those of the resources whose remembered tags include the marks.
func (c *Client) marked(ctx context.Context, arns []string, marks map[string]string) []string {
	known, _ := c.tags.Peek(inventory.Remembered(ctx), arns)
	maps.DeleteFunc(known, func(_ string, tags map[string]string) bool { return !inventory.HasTags(tags, marks) })
	return slices.Collect(maps.Keys(known))
}

// Survey returns the tags of the services and target groups that carry a cluster's UID.
func (c *Client) Survey(ctx context.Context, clusterUID string) ([]map[string]string, error) {
	services, err := c.services.List(ctx)
	if err != nil {
		return nil, err
	}
	groups, err := c.localGroups(ctx)
	if err != nil {
		return nil, err
	}
	tags, err := c.learnTags(ctx, slices.AppendSeq(slices.Collect(maps.Keys(services)), maps.Keys(groups)))
	return slices.DeleteFunc(slices.Collect(maps.Values(tags)), func(t map[string]string) bool { return t[stack.ClusterUIDTag] != clusterUID }), err
}

// tagger gives a kind its Retag.
type tagger[S stack.Spec] struct{ *Client }

func (c tagger[S]) Retag(ctx context.Context, f stack.Found[S], set map[string]string, remove []string) (err error) {
	if f.Outputs[borrowedOutput] != "" {
		return nil
	}
	if len(set) > 0 {
		_, err = c.api.TagResource(ctx, &sdk.TagResourceInput{ResourceArn: &f.ID, Tags: set})
	}
	if len(remove) > 0 && err == nil {
		_, err = c.api.UntagResource(ctx, &sdk.UntagResourceInput{ResourceArn: &f.ID, TagKeys: remove})
	}
	c.tags.Wrote(f.ID)
	return err
}

// created completes what a create call returned.
func (c tagger[S]) created(f stack.Found[S], tags map[string]string) (stack.Found[S], error) {
	f.Tags = tags
	c.tags.Put(f.ID, tags)
	return f, nil
}

// borrowedOutput marks an association that serves the stack's purpose but is somebody else's. It is never written.
const borrowedOutput = "borrowed"

// manages reports whether a resource whose parent proves nothing about it is the stack's to change.
func manages[S stack.Spec](c *Client, q stack.Query[S], f stack.Found[S]) bool {
	owner, tagged := f.Tags[ManagedByTag]
	if !tagged {
		record, recorded := recordOf(q, f.ID)
		return recorded && record.Outputs[borrowedOutput] == "" || q.Adopt && c.inAccount(f.ID)
	}
	return q.Adopt || owner == c.cluster.Owner() || owner == q.AdoptFrom[ManagedByTag]
}

// borrow presents a resource as having the tags that it would get, so that no plan wants to change them.
func borrow[S stack.Spec](f *stack.Found[S], tags map[string]string) {
	f.Tags, f.Outputs[borrowedOutput] = tags, "true"
}

// ownServices returns the stack's services, having made sure that no other cluster has taken one over since it was
// read. What looks like drift inside it would otherwise be the new owner's work.
func ownServices[S stack.Spec](ctx context.Context, c *Client, q stack.Query[S]) (arns []string, err error) {
	for _, service := range stack.Ours[Service](q) {
		tags, err := c.Tags(ctx, service.ID)
		if err != nil {
			return nil, err
		}
		if owner := tags[ManagedByTag]; !slices.Contains([]string{"", c.cluster.Owner(), service.Tags[ManagedByTag]}, owner) {
			return nil, stack.Refuse(stack.Conflict, "%s has been taken over by %s; delete this route", service.ID, owner)
		}
		arns = append(arns, service.ID)
	}
	return arns, nil
}

// holders returns the services and networks whose auth policy or log subscriptions concern a stack. These have
// other owners too, so none is looked at without a reason.
func holders[S stack.Spec](ctx context.Context, c *Client, q stack.Query[S]) ([]string, error) {
	var zero S
	sought := q.Options[zero.Kind()] != ""
	if !sought && len(q.Wanted)+len(q.Records) == 0 {
		return nil, nil
	}
	arns, err := ownServices(ctx, c, q)
	if err != nil {
		return nil, err
	}
	if name := q.Options[NetworkOption]; name != "" {
		network, err := c.FindNetwork(listing(ctx, q), name)
		if err == nil {
			arns = append(arns, network.ARN)
		} else if stack.ReasonOf(err) != NoNetwork && stack.ReasonOf(err) != stack.Invalid {
			return nil, err
		}
	}
	return arns, nil
}
