package resources

import (
	"fmt"
	"strings"
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/kms"

	"github.com/moorline/moorline/internal/aws/dynamodb"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/awssim/simtest"
	"github.com/moorline/moorline/internal/sandbox/moto"
)

func table(a *account) *stack[dynamodb.Table] {
	return newStack[dynamodb.Table](a, dynamodb.Tables(a.pool, a.at),
		"tableName: NAME, billingMode: PAY_PER_REQUEST, keySchema: [{attributeName: id, keyType: HASH}], "+defining())
}

// defining returns the definitions of the table's key and of further attributes.
func defining(attributes ...string) string {
	text := "attributeDefinitions: [{attributeName: id, attributeType: S}"
	for _, name := range attributes {
		text += ", {attributeName: " + name + ", attributeType: S}"
	}
	return text + "]"
}

// indexed returns an index for each attribute, which may be followed by more of the index's fields.
func indexed(indexes ...string) string {
	var attributes, items []string
	for _, index := range indexes {
		name, more, _ := strings.Cut(index, ",")
		attributes = append(attributes, name)
		items = append(items, fmt.Sprintf("{indexName: by-%[1]s, keySchema: [{attributeName: %[1]s, keyType: HASH}], projection: {projectionType: ALL}, %s}", name, more))
	}
	return defining(attributes...) + ", globalSecondaryIndexes: [" + strings.Join(items, ", ") + "]"
}

func units(n int) string {
	return fmt.Sprintf("provisionedThroughput: {readCapacityUnits: %[1]d, writeCapacityUnits: %[1]d}", n)
}

func provisioned(n int) string { return "billingMode: PROVISIONED, " + units(n) }

func underKey(id string) string {
	return "sseSpecification: {enabled: true, kmsMasterKeyID: '" + id + "'}"
}

const streaming = "streamSpecification: {streamEnabled: true, streamViewType: KEYS_ONLY}"

func TestEditOfATableMakesTheseWritesAndNoOthers(t *testing.T) {
	replica := func(override string) string { return ", tableReplicas: [{regionName: eu-west-1, " + override + "}]" }
	reading := func(n int) string { return fmt.Sprintf("provisionedThroughputOverride: {readCapacityUnits: %d}", n) }
	ofIndex := func(n int) string { return "globalSecondaryIndexes: [{indexName: by-a, " + reading(n) + "}]" }
	withIndex := provisioned(5) + ", " + indexed("a,"+units(5))
	for name, tc := range map[string]struct {
		before, after string
		writes        []string
	}{
		"two new indexes":                 {"", indexed("a", "b"), []string{marks, "Create by-a", "Create by-b"}},
		"two indexes removed":             {indexed("a", "b"), indexed(), []string{"Delete by-a", "Delete by-b"}},
		"a definition left behind":        {indexed("a"), defining("a") + ", globalSecondaryIndexes: []", []string{"Delete by-a"}},
		"one of two indexes resized":      {provisioned(1) + ", " + indexed("a,"+units(1), "b,"+units(1)), provisioned(1) + ", " + indexed("a,"+units(1), "b,"+units(2)), []string{"by-b !by-a"}},
		"indexes around a billing switch": {provisioned(1) + ", " + indexed("a,"+units(1)), indexed("b"), []string{"Delete", "PAY_PER_REQUEST", "Create"}},
		"a switch to provisioned":         {indexed("a"), withIndex, []string{"PROVISIONED by-a"}},
		"caps of table and index": {
			indexed("a"), "onDemandThroughput: {maxReadRequestUnits: 9}, " + indexed("a, onDemandThroughput: {maxReadRequestUnits: 7}"), []string{":9 !by-a", "by-a"},
		},
		"a cap that is lifted":   {"onDemandThroughput: {maxReadRequestUnits: 9}", "onDemandThroughput: {maxReadRequestUnits: -1}", []string{"-1"}},
		"caps that say nothing":  {"", "onDemandThroughput: {}", nil},
		"defaults spelt out":     {"", "tableClass: STANDARD, " + units(0), nil},
		"a type of key alone":    {"", "sseSpecification: {sseType: KMS}", []string{"KMS"}},
		"four concerns at once":  {"", "deletionProtectionEnabled: true, tableClass: STANDARD_INFREQUENT_ACCESS, " + underKey("1") + ", " + streaming, []string{"Protection", "TableClass", "SSE", "Stream"}},
		"a new replica":          {"", "tableClass: STANDARD" + replica(""), []string{marks, "Create"}},
		"a replica as its table": {provisioned(5) + replica(reading(10)), provisioned(5) + replica(reading(5)), []string{"Update"}},
		"a replica as its index": {withIndex + replica(ofIndex(10)), withIndex + replica(ofIndex(5)), []string{"Update"}},
	} {
		t.Run(name, func(t *testing.T) {
			for i := range tc.writes {
				if tc.writes[i] != marks {
					tc.writes[i] = "UpdateTable " + tc.writes[i]
				}
			}
			table(newAccount(t)).start(tc.before).declare(tc.after).settle().wrote(tc.writes...)
		})
	}
}

func TestIndexThatIsStillFillingCanBeGivenUp(t *testing.T) {
	s := table(newAccount(t)).start("").declare(indexed("a")).pass()
	s.wait(time.Minute)
	s.declare(indexed()).pass().wrote(marks, "UpdateTable Create", "UpdateTable Delete").settle()
}

func TestSwitchToProvisionedCarriesACapacityThatIsIgnored(t *testing.T) {
	table(newAccount(t)).start("").declare(provisioned(3), "provisionedThroughput").settle().wrote("UpdateTable PROVISIONED ReadCapacityUnits")
}

func TestKeyGivenByAliasIsSentOnce(t *testing.T) {
	for name, denied := range map[string]bool{"where KMS resolves it": false, "where KMS refuses to": true} {
		t.Run(name, func(t *testing.T) {
			s := table(newAccount(t)).start("")
			keys := kms.NewFromConfig(s.byHand())
			key := simtest.Must(keys.CreateKey(s.ctx, &kms.CreateKeyInput{})).KeyMetadata.KeyId
			simtest.Must(keys.CreateAlias(s.ctx, &kms.CreateAliasInput{AliasName: new("alias/ours"), TargetKeyId: key}))
			if denied {
				s.inject("DescribeKey", awssim.Denied, 0)
			}
			s.inject("PutResourcePolicy", "ResourceInUseException", 1)
			s.declare(underKey("alias/ours") + ", " + indexed("a") + ", resourcePolicy: " + allowing(root, "dynamodb:GetItem", "*")).settle()
			s.wrote(marks, "PutResourcePolicy", "UpdateTable alias/ours", "PutResourcePolicy", "UpdateTable by-a")
		})
	}
}

func TestKeyOfAReplicaIsFixed(t *testing.T) {
	replica := func(key string) string {
		return "tableReplicas: [{regionName: eu-west-1, kmsMasterKeyID: " + key + "}]"
	}
	table(newAccount(t)).start(replica("first")).declare(replica("second")).fails(plan.Blocked, "kmsMasterKeyID", "eu-west-1").wrote()
}

func TestTimeToLiveWaitsOutItsCoolDown(t *testing.T) {
	s := table(newAccount(t)).start("timeToLive: {enabled: true, attributeName: first}").declare("timeToLive: {enabled: true, attributeName: second}").settle()
	if got := *s.found().Spec.TimeToLive.AttributeName; got != "second" {
		t.Errorf("items expire by %s", got)
	}
}

func TestTagsAreChangedAroundTheirLock(t *testing.T) {
	s := table(newAccount(t)).start("").tag(map[string]string{"old": "x"}).settle()
	if tags := s.tag(map[string]string{"new": "x"}).settle().found().Tags; tags["old"] != "" || tags["new"] == "" {
		t.Errorf("it has the tags %v", tags)
	}
}

func TestPolicyIsWrittenOnceWhileTheRestOfAnEditWaits(t *testing.T) {
	s := table(newAccount(t)).start("").declare(indexed("a")).pass()
	s.wait(time.Minute)
	s.declare(indexed("a", "b")+", resourcePolicy: "+allowing(root, "dynamodb:GetItem", "*")).settle().wrote(marks, "UpdateTable by-a", "PutResourcePolicy", "UpdateTable by-b")
}

func TestBackupsThatAreNotReadyAreWaitedFor(t *testing.T) {
	s := table(newAccount(t))
	s.inject("UpdateContinuousBackups", "ContinuousBackupsUnavailableException", 2)
	s.declare("continuousBackups: {pointInTimeRecoveryEnabled: true}").settle()
}

func TestRefusalIsNotHiddenByAWaitInTheSameEdit(t *testing.T) {
	s := table(newAccount(t)).start("")
	s.inject("UpdateContinuousBackups", awssim.Denied, 0)
	if err := s.declare("continuousBackups: {pointInTimeRecoveryEnabled: true}, " + indexed("a")).pass().failure(); plan.ReasonOf(err) != plan.AccessDenied {
		t.Errorf("got %v", err)
	}
}

func TestFailedContributorInsightsSayWhyAndAreTriedEverLessOften(t *testing.T) {
	s := table(newAccount(t)).start(underKey("1"))
	s.UseUpInsightRules(true)
	s.declare(underKey("1")+", contributorInsights: ENABLE").fails(plan.Blocked, "contributorInsights", "no room for more rules")
	for range 20 {
		s.wait(time.Minute)
		if s.pass().isDone() || s.last.Steps[0].Drift {
			t.Fatalf("it is ready, or somebody is blamed:\n%s", s.last)
		}
	}
	if n := len(s.newWrites()); n > 5 {
		t.Errorf("it was tried %d times in twenty minutes", n)
	}
	s.UseUpInsightRules(false)
	s.settle(plan.Blocked)
}

func TestTableWhoseKeyIsLostSaysSoAndTakesAnother(t *testing.T) {
	s := table(newAccount(t)).start(underKey("1"))
	s.SetTableStatus(s.name, moto.KeyLost)
	s.fails(plan.Blocked, "sseSpecification").declare(underKey("2")).settle().wrote("UpdateTable SSE")
}

func TestTableWhoseTagsAreEditedAgainAndAgainHasTheLast(t *testing.T) {
	s := table(newAccount(t)).start("")
	for i := range 8 {
		key := fmt.Sprint("key-", i)
		s.tag(map[string]string{key: "x", "round": key}).pass()
		if said := s.last.String(); strings.Contains(said, "quota") {
			t.Errorf("a wait advises raising a quota:\n%s", said)
		}
		if tags := s.settle().found().Tags; tags["round"] != key || tags[key] != "x" || tags[fmt.Sprint("key-", i-1)] != "" {
			t.Fatalf("after edit %d, it has the tags %v", i, tags)
		}
	}
}

func TestArchivedTableSaysSoAndCanBeDeleted(t *testing.T) {
	s := table(newAccount(t)).start(underKey("1") + ", continuousBackups: {pointInTimeRecoveryEnabled: true}")
	s.SetTableStatus(s.name, moto.Archived)
	s.fails(plan.Blocked, "archived").remove().finish().wrote("DeleteTable")
}

func TestFinalBackupIsMadeOnlyOnceNothingHoldsUpTheDeletion(t *testing.T) {
	for name, tc := range map[string]struct {
		edit   string
		writes []string
	}{
		"an index": {indexed("a"), []string{marks, "UpdateTable"}},
		"a key":    {underKey("1"), []string{"UpdateTable"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := table(newAccount(t)).start("")
			simtest.Must(sdk.NewFromConfig(s.byHand()).PutItem(s.ctx, &sdk.PutItemInput{
				TableName: &s.name, Item: map[string]types.AttributeValue{"id": &types.AttributeValueMemberS{Value: "1"}},
			}))
			s.declare(tc.edit).pass().wrote(tc.writes...).remove()
			s.until("makes a backup", func() bool { return len(s.Calls(awssim.Filter{Operation: "CreateBackup"})) > 0 }).wrote("CreateBackup")
			s.pass().wrote().wait(delays.TableChange)
			s.finish().wrote("DeleteTable")
		})
	}
}
