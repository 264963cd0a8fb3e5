package resources

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/moorline/moorline/internal/aws/s3"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/awssim/simtest"
)

func bucket(a *account) *stack[s3.Bucket] {
	return newStack[s3.Bucket](a, s3.Buckets(a.pool, a.at, true), "name: NAME")
}

func s3ByHand(a *account) *sdk.Client {
	return sdk.NewFromConfig(a.byHand(), func(o *sdk.Options) { o.UsePathStyle = true })
}

func makeBucket(a *account, name string) {
	simtest.Must(s3ByHand(a).CreateBucket(a.ctx, &sdk.CreateBucketInput{Bucket: new(a.expand(name))}))
}

// makeLogBucket makes logs-NAME, into which S3 may write.
func makeLogBucket(a *account) {
	makeBucket(a, "logs-NAME")
	simtest.Must(s3ByHand(a).PutBucketPolicy(a.ctx, &sdk.PutBucketPolicyInput{Bucket: new(a.expand("logs-NAME")), Policy: new(a.expand(
		`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"logging.s3.amazonaws.com"},"Action":"s3:PutObject","Resource":"arn:aws:s3:::logs-NAME/*"}]}`))}))
}

const (
	withACLs  = "ownershipControls: {rules: [{objectOwnership: ObjectWriter}]}, publicAccessBlock: {blockPublicACLs: false}"
	versioned = "versioning: {status: Enabled}"
)

func TestEditOfABucketMakesTheseWritesAndNoOthers(t *testing.T) {
	const expiry = "lifecycle: {rules: [{id: old, status: Enabled, expiration: {days: 9}"
	const redirect = "website: {indexDocument: {suffix: i}, routingRules: [{condition: {keyPrefixEquals: a/}, redirect: {hostName: h"
	const replication = versioned + ", replication: {role: 'arn:aws:iam::ACCOUNT:role/r', rules: [{status: Enabled, destination: {bucket: 'arn:aws:s3:::other'}}]}"
	for name, tc := range map[string]struct {
		before, after string
		writes        []string
	}{
		"an empty payment":             {"", "requestPayment: {}", []string{marksBucket}},
		"a payment that is emptied":    {"requestPayment: {payer: Requester}", "requestPayment: {}", []string{"PutBucketRequestPayment BucketOwner"}},
		"an acceleration emptied":      {"accelerate: {status: Enabled}", "accelerate: {}", []string{"PutBucketAccelerateConfiguration Suspended"}},
		"a prefix that reads as zero":  {expiry + "}]}", expiry + `, filter: {prefix: "0"}}]}`, []string{"PutBucketLifecycleConfiguration <Prefix>0"}},
		"a prefix replaced by nothing": {redirect + "}}]}", redirect + `, replaceKeyPrefixWith: ""}}]}`, []string{"PutBucketWebsite ReplaceKeyPrefixWith"}},
		"replication without a filter": {"", replication, []string{marksBucket, "PutBucketVersioning", "PutBucketReplication <Prefix>"}},
		"a lock with versioning":       {"", versioned + ", objectLockEnabledForBucket: true", []string{"PutBucketVersioning", "PutObjectLockConfiguration"}},
		"private without ACLs":         {"", "acl: private", nil},
		"parts that were never set":    {"", "lifecycle: {}, replication: {}, cors: {}, website: {}, logging: {}, notification: {}, objectLockEnabledForBucket: false", []string{marksBucket}},
	} {
		t.Run(name, func(t *testing.T) {
			bucket(newAccount(t)).start(tc.before).declare(tc.after).settle().wrote(tc.writes...)
		})
	}
}

func TestNewBucketKeepsTheProtectionsThatItsSpecLeavesOut(t *testing.T) {
	b := bucket(newAccount(t)).start("publicAccessBlock: {blockPublicPolicy: false}")
	if got := b.found().Spec.PublicAccess.Canonical(); strings.Count(got, "true") != 3 {
		t.Errorf("it has %s", got)
	}
}

func TestNewBucketWithGrantsLeavesItsOwnerFullControl(t *testing.T) {
	b := bucket(newAccount(t))
	// The bucket shows at once, as most do, so that the grants follow the create in one step.
	b.inject("GetBucketTagging", "NoSuchBucket", 1)
	if b.start(withACLs + `, grantRead: 'id=reader'`); *b.found().Spec.FullControl == "" {
		t.Error("nobody has full control")
	}
}

func TestNewBucketThatReadsMissIsOnlyWaitedFor(t *testing.T) {
	bucket(newAccount(t)).declare(versioned).settle()
}

func TestBucketOutlastsS3sPassingRefusals(t *testing.T) {
	for name, tc := range map[string]struct {
		operation, code string
		allowed         []plan.Reason
	}{
		"a name that is not free yet":       {"CreateBucket", "OperationAborted", nil},
		"a bucket that a write misses":      {"PutBucketVersioning", "NoSuchBucket", []plan.Reason{plan.AWSError}},
		"a bucket that a later read misses": {"GetBucketPolicy", "NoSuchBucket", nil},
		"versioning that has not spread":    {"PutBucketReplication", "InvalidRequest", []plan.Reason{plan.AWSError}},
	} {
		t.Run(name, func(t *testing.T) {
			b := bucket(newAccount(t))
			b.inject(tc.operation, tc.code, 2)
			b.declare(versioned + ", replication: {role: 'arn:aws:iam::ACCOUNT:role/r', rules: [{status: Enabled, destination: {bucket: 'arn:aws:s3:::other'}}]}").settle(tc.allowed...)
		})
	}
}

func TestBucketMadeByHandJustBeforeTheCreateIsLeftAlone(t *testing.T) {
	b := bucket(newAccount(t)).declare(versioned)
	makeBucket(b.account, "NAME")
	b.inject("GetBucketTagging", "NoSuchBucket", 1)
	b.pass().wrote("CreateBucket").fails(plan.Conflict).wrote()
}

func TestBucketIsMadeWhereItCannotBeTaggedAtOnce(t *testing.T) {
	a := newAccount(t)
	a.at.Region = "eusc-de-east-1"
	b := bucket(a).declare(versioned).settle().wrote("CreateBucket <Tags>", "CreateBucket !<Tags>", "PutBucketTagging cluster-uid origin", "PutBucketVersioning")
	b.remove().finish().wrote("DeleteBucket")
}

func TestBucketIsNeverMadeWithoutTagsWhereThatCouldTakeAnothers(t *testing.T) {
	b := bucket(newAccount(t))
	b.inject("CreateBucket", "UnsupportedArgument", 1)
	b.declare("").pass().wrote("CreateBucket <Tags>")
}

// S3 takes only all tags at once, and a read soon after a write shows those from before it.
func TestBucketTagsAreNotWrittenBackFromAReadThatLags(t *testing.T) {
	for name, edits := range map[string][]map[string]string{
		"one edit":  {{"tier": "gold"}},
		"two edits": {{"tier": "silver"}, {"tier": "gold"}},
	} {
		t.Run(name, func(t *testing.T) {
			b := bucket(newAccount(t)).declare("").tag(map[string]string{"team": "shop"}).settle()
			b.newWrites()
			for _, tags := range edits {
				b.tag(tags).pass()
			}
			tags := b.settle().found().Tags
			if tags["team"] != "" || tags["tier"] != "gold" {
				t.Errorf("it has the tags %v", tags)
			}
			for _, write := range b.newWrites() {
				if !hasWords(fmt.Sprint(write.Input), []string{"tier", "!team"}) {
					t.Errorf("it wrote %s", write)
				}
			}
		})
	}
}

func TestBucketWithABACIsTaggedReleasedAndAdopted(t *testing.T) {
	b := bucket(newAccount(t)).start("abac: {status: Enabled}")
	b.tag(map[string]string{"team": "shop"}).settle()
	b.Desired.Retention = plan.RetainAll
	b.remove().finish().wait(time.Hour)

	heir := bucket(b.account).declare("abac: {status: Disabled}").fails(plan.Conflict)
	heir.Desired.Adopt = true
	if tags := heir.settle().found().Tags; tags["team"] != "shop" || tags[plan.ClusterUIDTag] == "" {
		t.Errorf("it has the tags %v", tags)
	}
}

func TestBucketIsAdoptedWhereAPartIsMissingAndKeepsOthersTags(t *testing.T) {
	b := bucket(newAccount(t))
	makeBucket(b.account, "NAME")
	simtest.Must(s3ByHand(b.account).PutBucketTagging(b.ctx, &sdk.PutBucketTaggingInput{
		Bucket: &b.name, Tagging: &types.Tagging{TagSet: []types.Tag{{Key: new("stack"), Value: new("theirs")}}},
	}))
	b.inject("GetBucketAccelerateConfiguration", "UnsupportedArgument", 0)
	b.Desired.Adopt, b.Desired.Thorough = true, true
	b.declare("").settle().wrote("PutBucketTagging theirs cluster-uid")
}

func TestEditOfABucketKeepsWhatNoSpecCanName(t *testing.T) {
	b := bucket(newAccount(t)).start("")
	api, size := s3ByHand(b.account), types.TransitionDefaultMinimumObjectSizeVariesByStorageClass
	makeLogBucket(b.account)
	simtest.Must(api.PutBucketLifecycleConfiguration(b.ctx, &sdk.PutBucketLifecycleConfigurationInput{
		Bucket: &b.name, TransitionDefaultMinimumObjectSize: size, LifecycleConfiguration: &types.BucketLifecycleConfiguration{Rules: []types.LifecycleRule{
			{Status: types.ExpirationStatusEnabled, Filter: &types.LifecycleRuleFilter{}, Expiration: &types.LifecycleExpiration{Days: new(int32(1))}},
		}},
	}))
	simtest.Must(api.PutBucketLogging(b.ctx, &sdk.PutBucketLoggingInput{Bucket: &b.name, BucketLoggingStatus: &types.BucketLoggingStatus{LoggingEnabled: &types.LoggingEnabled{
		TargetBucket: new(b.expand("logs-NAME")), TargetPrefix: new("a/"),
		TargetObjectKeyFormat: &types.TargetObjectKeyFormat{PartitionedPrefix: &types.PartitionedPrefix{PartitionDateSource: types.PartitionDateSourceEventTime}},
	}}}))
	simtest.Must(api.PutBucketNotificationConfiguration(b.ctx, &sdk.PutBucketNotificationConfigurationInput{
		Bucket: &b.name, NotificationConfiguration: &types.NotificationConfiguration{EventBridgeConfiguration: &types.EventBridgeConfiguration{}},
	}))
	b.declare(`lifecycle: {rules: [{status: Enabled, expiration: {days: 2}}]}, logging: {loggingEnabled: {targetBucket: logs-NAME, targetPrefix: b/}},
 notification: {topicConfigurations: [{events: ["s3:ObjectCreated:*"], topicARN: "` + makeTopic(b.account, "user") + `", filter: {key: {filterRules: [{name: suffix, value: .png}]}}}]}`)
	b.settle().wrote(marksBucket, "PutBucketLifecycleConfiguration", "PutBucketNotificationConfiguration EventBridge", "PutBucketLogging EventTime")
	if got := simtest.Must(api.GetBucketLifecycleConfiguration(b.ctx, &sdk.GetBucketLifecycleConfigurationInput{Bucket: &b.name})); got.TransitionDefaultMinimumObjectSize != size {
		t.Errorf("the smallest object to move is %s", got.TransitionDefaultMinimumObjectSize)
	}
}

func TestACLsAreTurnedOffOnceTheGrantsAreGone(t *testing.T) {
	b := bucket(newAccount(t)).start(withACLs + ", acl: public-read")
	b.declare("ownershipControls: {rules: [{objectOwnership: BucketOwnerEnforced}]}").settle(plan.AWSError)
	if writes := operations(b.newWrites()); !slices.Contains(writes, "PutBucketAcl") {
		t.Errorf("the writes are %v", writes)
	}
}

func TestPublicPolicyOfANewBucketNeedsItsBlockLifted(t *testing.T) {
	public := "policy: " + allowing("*", "s3:GetObject", "arn:aws:s3:::NAME/*")
	bucket(newAccount(t)).declare(public).fails(plan.AccessDenied).declare(public + ", publicAccessBlock: {blockPublicPolicy: false}").settle()
}

func TestGlanceSeesABucketOpenedAndReadsNothingElse(t *testing.T) {
	b := bucket(newAccount(t)).start(withACLs + ", " + versioned)
	api := s3ByHand(b.account)
	public := b.expand(`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":"s3:GetObject","Resource":"arn:aws:s3:::NAME/*"}]}`)
	for _, c := range []struct {
		what   string
		isSeen bool
		change func()
	}{
		{"nothing", false, func() {}},
		{"versioning", false, func() {
			simtest.Must(api.PutBucketVersioning(b.ctx, &sdk.PutBucketVersioningInput{Bucket: &b.name, VersioningConfiguration: &types.VersioningConfiguration{Status: "Suspended"}}))
		}},
		{"the block", true, func() {
			simtest.Must(api.DeletePublicAccessBlock(b.ctx, &sdk.DeletePublicAccessBlockInput{Bucket: &b.name}))
		}},
		{"the ACL", true, func() {
			simtest.Must(api.PutBucketAcl(b.ctx, &sdk.PutBucketAclInput{Bucket: &b.name, ACL: "public-read"}))
		}},
		{"the policy", true, func() {
			simtest.Must(api.PutBucketPolicy(b.ctx, &sdk.PutBucketPolicyInput{Bucket: &b.name, Policy: &public}))
		}},
	} {
		b.Prepare(b.ctx, b.now())
		c.change()
		b.wait(time.Hour)
		before := len(b.Calls(awssim.Filter{Caller: controller}))
		changed, _, err := b.Kinds[0].Glance(b.ctx, b.Owned())
		calls := operations(b.Calls(awssim.Filter{Caller: controller})[before:])
		if err != nil || len(changed) > 0 != c.isSeen || !slices.Equal(calls, []string{"GetPublicAccessBlock", "GetBucketPolicy", "GetBucketAcl"}) {
			t.Errorf("after a change of %s, the calls %v found %v changed: %v", c.what, calls, changed, err)
		}
	}
}
