package resources

import (
	"slices"
	"strings"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/moorline/moorline/internal/aws/inventory"
	"github.com/moorline/moorline/internal/aws/s3"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/awssim/simtest"
)

func directoryIn(a *account, zone string) *stack[s3.Bucket] {
	name := a.name + "--" + zone + "--x-s3"
	s := newStack[s3.Bucket](a, s3.Buckets(a.pool, a.at, true), "name: "+name)
	s.Desired.Lookup = name
	return s
}

func directory(a *account) *stack[s3.Bucket] { return directoryIn(a, "use1-az4") }

func TestEditOfADirectoryBucketMakesTheseWritesAndNoOthers(t *testing.T) {
	const underKey = `encryption: {rules: [{applyServerSideEncryptionByDefault: {sseAlgorithm: "aws:kms", kmsMasterKeyID: "1234"}}]}`
	const underS3sKey = "encryption: {rules: [{applyServerSideEncryptionByDefault: {sseAlgorithm: AES256}}]}"
	const expiry = "lifecycle: {rules: [{id: old, status: Enabled, expiration: {days: 9}}]}"
	for name, tc := range map[string]struct {
		before, after string
		writes        []string
	}{
		"the default encryption": {"", underS3sKey, nil},
		"a key by its id":        {"", underKey, []string{"PutBucketEncryption <BucketKeyEnabled>true"}},
		"back to S3's key":       {underKey, underS3sKey, []string{"PutBucketEncryption AES256 !<BucketKeyEnabled>true"}},
		"a key that is left out": {underKey, "", nil},
		"a lifecycle":            {"", expiry, []string{marks, "PutBucketLifecycleConfiguration"}},
		"all taken back": {
			expiry + ", metrics: [{id: all}], policy: " + allowing(root, "s3express:CreateSession", "*"), "",
			[]string{"DeleteBucketPolicy", "DeleteBucketLifecycle", "DeleteBucketMetricsConfiguration", "UntagResource"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			directory(newAccount(t)).start(tc.before).declare(tc.after).settle().wrote(tc.writes...)
		})
	}
}

func TestDirectoryBucketIsMadeInTheZoneOfItsName(t *testing.T) {
	a := newAccount(t)
	a.at.Region = "us-west-2"
	directoryIn(a, "usw2-az1").declare("").pass().wrote("CreateBucket <Type>AvailabilityZone cluster-uid !LocationConstraint").settle()
	directoryIn(a, "usw2-lax1-az1").declare("").pass().wrote("CreateBucket <Name>usw2-lax1-az1 SingleLocalZone").settle()
	directoryIn(a, "use1-az4").declare("").fails(plan.Invalid, "us-west-2").remove().finish()
}

func TestDirectoryBucketWithAnObjectStays(t *testing.T) {
	b := directory(newAccount(t)).start("")
	api := s3ByHand(b.account)
	simtest.Must(api.PutObject(b.ctx, &sdk.PutObjectInput{Bucket: &b.Desired.Lookup, Key: new("a"), Body: strings.NewReader("data")}))
	b.remove().fails(plan.Blocked, "not empty")
	simtest.Must(api.DeleteObject(b.ctx, &sdk.DeleteObjectInput{Bucket: &b.Desired.Lookup, Key: new("a")}))
	if left := b.finish().listed(); len(left) > 0 {
		t.Errorf("the account still has %v", left)
	}
}

func TestDirectoryBucketOfAnotherAccountIsAConflict(t *testing.T) {
	b := directory(newAccount(t)).declare("")
	b.AddAccount("444455556666")
	theirs := sdk.NewFromConfig(b.Config("444455556666"), func(o *sdk.Options) { o.DisableS3ExpressSessionAuth = new(true) })
	simtest.Must(theirs.CreateBucket(b.ctx, &sdk.CreateBucketInput{Bucket: &b.Desired.Lookup, CreateBucketConfiguration: &types.CreateBucketConfiguration{
		Location: &types.LocationInfo{Name: new("use1-az4"), Type: types.LocationTypeAvailabilityZone},
		Bucket:   &types.BucketInfo{Type: types.BucketTypeDirectory, DataRedundancy: types.DataRedundancySingleAvailabilityZone},
	}}))
	b.fails(plan.Conflict, "another account").wrote("CreateBucket").remove().finish().wrote()
}

func TestDirectoryBucketThatCannotBeReadIsNotTakenForGone(t *testing.T) {
	b := directory(newAccount(t)).start("")
	b.inject("ListTagsForResource", "AccessDenied", 0)
	b.remove().fails(plan.AccessDenied, "s3express:ListTagsForResource").wrote()
}

func TestMissingDirectoryBucketIsMadeWhateverTheCodeForItsTags(t *testing.T) {
	for _, code := range []string{"AccessDenied", "UnknownError"} {
		t.Run(code, func(t *testing.T) {
			b := directory(newAccount(t))
			b.inject("ListTagsForResource", code, 1)
			b.declare("").settle().wrote("CreateBucket")
		})
	}
}

func (a *account) listed() []inventory.Listed {
	return simtest.Must(s3.List(a.ctx, a.pool, a.at, true))
}

func TestSurveyFindsDirectoryBucketsAndDoesWithoutThem(t *testing.T) {
	b := directory(newAccount(t)).start("")
	makeBucket(b.account, "NAME")
	all := b.listed()
	i := slices.IndexFunc(all, func(l inventory.Listed) bool { return l.Name == b.Desired.Lookup })
	if len(all) != 2 || i < 0 || simtest.Must(all[i].Tags(b.ctx))[plan.ClusterUIDTag] == "" {
		t.Errorf("it lists %v", all)
	}
	b.SetPermission(func(access awssim.Access) bool { return !strings.HasPrefix(access.Action, "s3express:") })
	if all := b.listed(); len(all) != 1 {
		t.Errorf("without the permission it lists %v", all)
	}
}
