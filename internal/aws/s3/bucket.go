// Package s3 holds the Bucket kind. It imports internal/aws and internal/plan.
package s3

import (
	"context"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/s3control"

	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/document"
	"github.com/moorline/moorline/internal/plan"
)

// Bucket is an S3 bucket, and by its name may be a directory bucket. What protects its objects is optional, and so never taken back.
type Bucket struct {
	Name      string                `json:"name" plan:"create"`
	Namespace types.BucketNamespace `json:"namespace" plan:"create"`

	Ownership    Setting[types.OwnershipControls]                 `json:"ownershipControls" plan:"optional"`
	PublicAccess Setting[types.PublicAccessBlockConfiguration]    `json:"publicAccessBlock" plan:"optional"`
	Encryption   Setting[types.ServerSideEncryptionConfiguration] `json:"encryption" plan:"optional"`
	Versioning   Setting[types.VersioningConfiguration]           `json:"versioning" plan:"optional,slow"`
	Locked       *bool                                            `json:"objectLockEnabledForBucket" plan:"optional"`
	Lock         Setting[Lock]                                    `json:"objectLockConfiguration" plan:"optional"`
	ABAC         Setting[types.AbacStatus]                        `json:"abac" plan:"optional"`

	Policy      document.Policy       `json:"policy"`
	ACL         types.BucketCannedACL `json:"acl"`
	FullControl *Grantees             `json:"grantFullControl" plan:"reset"`
	Read        *Grantees             `json:"grantRead" plan:"reset"`
	ReadACP     *Grantees             `json:"grantReadACP" plan:"reset"`
	Write       *Grantees             `json:"grantWrite" plan:"reset"`
	WriteACP    *Grantees             `json:"grantWriteACP" plan:"reset"`

	Accelerate   Setting[types.AccelerateConfiguration]           `json:"accelerate" plan:"reset,slow"`
	Payment      Setting[types.RequestPaymentConfiguration]       `json:"requestPayment" plan:"reset"`
	Lifecycle    Setting[types.BucketLifecycleConfiguration]      `json:"lifecycle" plan:"reset,slow"`
	Replication  Setting[types.ReplicationConfiguration]          `json:"replication" plan:"reset"`
	CORS         Setting[types.CORSConfiguration]                 `json:"cors" plan:"reset"`
	Website      Setting[types.WebsiteConfiguration]              `json:"website" plan:"reset"`
	Notification Setting[types.NotificationConfiguration]         `json:"notification" plan:"reset"`
	Logging      Setting[Logging]                                 `json:"logging" plan:"reset"`
	Analytics    Setting[[]Analytics]                             `json:"analytics" plan:"reset"`
	Tiering      Setting[[]types.IntelligentTieringConfiguration] `json:"intelligentTiering" plan:"reset"`
	Inventory    Setting[[]types.InventoryConfiguration]          `json:"inventory" plan:"reset"`
	Metrics      Setting[[]Metrics]                               `json:"metrics" plan:"reset"`
}

// Kind implements plan.Spec.
func (Bucket) Kind() string { return "s3.Bucket" }

// Defaults implements plan.Defaulted. Versioning that is suspended is as near to none as S3 allows.
func (b Bucket) Defaults() plan.Spec {
	var usual Bucket
	on := new(true)
	usual.Ownership.Value = &types.OwnershipControls{Rules: []types.OwnershipControlsRule{{ObjectOwnership: types.ObjectOwnershipBucketOwnerEnforced}}}
	usual.PublicAccess.Value = &types.PublicAccessBlockConfiguration{BlockPublicAcls: on, IgnorePublicAcls: on, BlockPublicPolicy: on, RestrictPublicBuckets: on}
	if !slices.ContainsFunc(orZero(b.Encryption.Value).Rules, usesKMS) {
		usual.Encryption = b.Encryption
	}
	if orZero(b.Versioning.Value).Status != types.BucketVersioningStatusEnabled {
		usual.Versioning = b.Versioning
	}
	if orZero(b.ABAC.Value).Status != types.BucketAbacStatusEnabled {
		usual.ABAC = b.ABAC
	}
	return usual
}

func usesKMS(r types.ServerSideEncryptionRule) bool {
	return orZero(r.ApplyServerSideEncryptionByDefault).SSEAlgorithm != types.ServerSideEncryptionAes256
}

// UnusualParts implements plan.Parted.
func (b Bucket) UnusualParts() (paths []string) {
	block := orZero(b.PublicAccess.Value)
	for name, isOn := range map[string]*bool{
		"blockPublicACLs": block.BlockPublicAcls, "ignorePublicACLs": block.IgnorePublicAcls,
		"blockPublicPolicy": block.BlockPublicPolicy, "restrictPublicBuckets": block.RestrictPublicBuckets,
	} {
		if isOn != nil && !*isOn {
			paths = append(paths, "publicAccessBlock."+name)
		}
	}
	hasBucketKey := func(r types.ServerSideEncryptionRule) bool { return usesKMS(r) && aws.ToBool(r.BucketKeyEnabled) }
	if slices.ContainsFunc(orZero(b.Encryption.Value).Rules, hasBucketKey) {
		paths = append(paths, "encryption.rules[0].bucketKeyEnabled")
	}
	return paths
}

// part is a piece of a bucket that has calls of its own.
type part struct {
	// fields are those of Bucket that it covers.
	fields func(*Bucket) []plan.Field
	read   func(ctx context.Context, api *s3.Client, into *Bucket) error
	write  func(ctx context.Context, api *s3.Client, u plan.Update[Bucket]) error
	// unset is the error code for a part that was never configured.
	unset string
	// grantsAccess says that the part is read and compared even if the spec leaves it out.
	grantsAccess bool
}

// readInto takes a part that the region lacks for one that was never configured.
func (p part) readInto(ctx context.Context, api *s3.Client, b *Bucket) error {
	return client.IgnoreCodes(p.read(ctx, api, b), p.unset, "MethodNotAllowed", "UnsupportedArgument", "NotImplemented")
}

// parts come in an order in which each is allowed by those before it.
var parts = slices.Concat(protections, []part{policyPart, aclPart}, features, reports, []part{abacPart})

const (
	noBucket = "NoSuchBucket"
	// noResource is S3 Control's word for that.
	noResource = "NoSuchResource"
	noTags     = "NoSuchTagSet"
	// defaultRegion is where a bucket is made unless the call names another.
	defaultRegion = "us-east-1"
)

type buckets struct {
	api     *s3.Client
	control *s3control.Client
	at      plan.Location
}

// Buckets returns the driver of the bucket that a stack's Lookup names. pathStyle puts the name in a request's path
// rather than its host.
func Buckets(pool *client.Pool, at plan.Location, pathStyle bool) plan.Driver {
	return plan.NewDriver(bucketsAt(pool, at, pathStyle))
}

func bucketsAt(pool *client.Pool, at plan.Location, pathStyle bool) *buckets {
	return client.Cached(pool, at, func(config aws.Config) *buckets {
		api := s3.NewFromConfig(config, func(o *s3.Options) {
			// At an operator's endpoint the SDK would open a session for a directory bucket, which gives access to its objects.
			o.UsePathStyle, o.DisableS3ExpressSessionAuth = pathStyle, new(true)
		})
		return &buckets{api, newControl(config, api.Options().BaseEndpoint), at}
	})
}

// A bucket's settings are eventually consistent. S3's reference allows versioning fifteen minutes and acceleration
// thirty, and a lifecycle is known to take several.
var timing = plan.Timing{Visible: time.Minute, Converge: 2 * time.Minute, SlowConverge: 30 * time.Minute}

func (*buckets) Traits() plan.Traits {
	return plan.Traits{Single: true, HoldsData: true, ReadBack: true, RewritesTags: true, Revokes: true, Replacement: plan.Never, Timing: timing}
}

func (k *buckets) Observe(ctx context.Context, q plan.Query[Bucket]) ([]plan.Found[Bucket], error) {
	name := client.NameIn(q.Lookup)
	found, err := k.read(about(ctx, name), name, func(p part) bool {
		managed := p.grantsAccess || slices.ContainsFunc(p.fields(&q.Fields), func(field plan.Field) bool { return q.Manages("", field) })
		return managed && !q.Deleting
	})
	switch {
	case IsDirectory(name):
		return found, err
	case client.IsCode(err, "PermanentRedirect", "AuthorizationHeaderMalformed", "IllegalLocationConstraintException"):
		return nil, plan.Refuse(plan.Conflict, "the bucket %s exists in another region than %s; choose another name, or that region", name, k.at.Region)
	case plan.ReasonOf(err) != plan.AccessDenied || k.mayOwn(ctx, name):
		return found, err
	case q.Deleting:
		return nil, nil
	}
	return nil, nameTaken(name)
}

func nameTaken(name string) error {
	return plan.Refuse(plan.Conflict, "the name %s is taken by a bucket of another account; choose another name", name)
}

// mayOwn tells a missing permission from another account's bucket, which S3 answers alike.
func (k *buckets) mayOwn(ctx context.Context, name string) bool {
	all, err := client.All(ctx, s3.NewListBucketsPaginator(k.api, &s3.ListBucketsInput{Prefix: &name}), func(page *s3.ListBucketsOutput) []types.Bucket { return page.Buckets })
	return err != nil || slices.ContainsFunc(all, func(b types.Bucket) bool { return bucketName(b) == name })
}

func (k *buckets) read(ctx context.Context, name string, managed func(part) bool) ([]plan.Found[Bucket], error) {
	tags, err := k.tags(ctx, name)
	if err != nil {
		return nil, k.unlessMissing(ctx, name, err)
	}
	f := plan.Found[Bucket]{ID: k.arn(name), Spec: Bucket{Name: name}, Tags: tags}
	for _, p := range partsOf(name) {
		if !managed(p) {
			continue
		}
		if err := p.readInto(ctx, k.api, &f.Spec); err != nil {
			return nil, client.IgnoreCodes(err, noBucket)
		}
	}
	return []plan.Found[Bucket]{f}, nil
}

// Create reads the bucket back, because a new one has protections, of which the spec may name only some, and an owner
// who is to keep full control.
func (k *buckets) Create(ctx context.Context, want Bucket, with plan.Creation) (plan.Found[Bucket], error) {
	ctx = about(ctx, want.Name)
	err := k.create(ctx, want, with.Tags)
	// Some partitions take no tags with the call. Without them, us-east-1 alone answers with a bucket that exists.
	if client.IsCode(err, "UnsupportedArgument") && k.at.Region != defaultRegion {
		// The record of its id proves it ours until the first update has put on the tags that a read will miss.
		made := plan.Found[Bucket]{ID: k.arn(want.Name), Spec: Bucket{Name: want.Name}, Tags: with.Tags, State: plan.Busy, Detail: "it is being tagged"}
		return made, k.create(ctx, want, nil)
	}
	if err != nil {
		return plan.Found[Bucket]{}, err
	}
	needed := map[plan.Field]bool{
		&want.PublicAccess: want.PublicAccess.Value != nil, &want.Encryption: want.Encryption.Value != nil, &want.Locked: want.Locked != nil, &want.ACL: want.grants() != "",
	}
	return client.Sole(k.read(ctx, want.Name, func(p part) bool {
		return slices.ContainsFunc(p.fields(&want), func(field plan.Field) bool { return needed[field] })
	}))
}

func (k *buckets) create(ctx context.Context, want Bucket, tags map[string]string) error {
	in := &s3.CreateBucketInput{
		Bucket: &want.Name, BucketNamespace: want.Namespace, ObjectLockEnabledForBucket: client.Optional(aws.ToBool(want.Locked)),
		CreateBucketConfiguration: &types.CreateBucketConfiguration{Tags: client.TagList(tags, tag)},
	}
	zone := ZoneOf(want.Name)
	if zone.ID != "" {
		in.CreateBucketConfiguration.Location = &types.LocationInfo{Name: &zone.ID, Type: zone.Type}
		in.CreateBucketConfiguration.Bucket = &types.BucketInfo{Type: types.BucketTypeDirectory, DataRedundancy: zone.Redundancy}
	} else if k.at.Region != defaultRegion {
		in.CreateBucketConfiguration.LocationConstraint = types.BucketLocationConstraint(k.at.Region)
	}
	err := client.WaitOn(client.Failure(k.api.CreateBucket(ctx, in)), "the name to be free", "OperationAborted")
	if client.IsCode(err, "BucketAlreadyExists") {
		return nameTaken(want.Name)
	}
	return client.WaitOn(err, "the bucket to become visible", "BucketAlreadyOwnedByYou")
}

func (k *buckets) Update(ctx context.Context, u plan.Update[Bucket]) error {
	var calls client.Calls
	u.Want.Name = u.Spec.Name
	ctx = about(ctx, u.Spec.Name)
	for _, p := range partsOf(u.Spec.Name) {
		if u.Changed(p.fields(&u.Want)...) {
			calls.Add(nil, p.write(ctx, k.api, u))
		}
	}
	return calls.Err()
}

func (k *buckets) Delete(ctx context.Context, r plan.Removal[Bucket]) error {
	in, contents := &s3.DeleteBucketInput{Bucket: &r.Spec.Name, ExpectedBucketOwner: &k.at.Account}, "versions"
	// A directory bucket refuses to be told its owner, and only that account can delete it anyway.
	if IsDirectory(r.Spec.Name) {
		in.ExpectedBucketOwner, contents = nil, "unfinished uploads"
	}
	err := client.Failure(k.api.DeleteBucket(about(ctx, r.Spec.Name), in))
	if client.IsCode(err, "BucketNotEmpty") {
		return plan.Refuse(plan.Blocked, "the bucket is not empty; delete its objects and their %s yourself", contents)
	}
	return client.IgnoreCodes(err, noBucket)
}

var policyPart = part{
	fields: func(b *Bucket) []plan.Field { return []plan.Field{&b.Policy} }, unset: "NoSuchBucketPolicy", grantsAccess: true,
	read: func(ctx context.Context, api *s3.Client, b *Bucket) error {
		out, err := api.GetBucketPolicy(ctx, &s3.GetBucketPolicyInput{Bucket: &b.Name})
		b.Policy = document.Policy(aws.ToString(orZero(out).Policy))
		return err
	},
	write: func(ctx context.Context, api *s3.Client, u plan.Update[Bucket]) error {
		if u.Want.Policy == "" {
			return client.Failure(api.DeleteBucketPolicy(ctx, &s3.DeleteBucketPolicyInput{Bucket: &u.Want.Name}))
		}
		return client.Failure(api.PutBucketPolicy(ctx, &s3.PutBucketPolicyInput{Bucket: &u.Want.Name, Policy: new(string(u.Want.Policy))}))
	},
}
