// Package dynamodb holds the Table kind. It imports internal/aws and internal/stack.
package dynamodb

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/document"
	"github.com/moorline/moorline/internal/stack"
)

// Table is a DynamoDB table.
type Table struct {
	Name          string                                `json:"tableName" stack:"create"`
	Keys          stack.Set[types.KeySchemaElement]     `json:"keySchema" stack:"optional,replace"`
	LocalIndexes  stack.Set[types.LocalSecondaryIndex]  `json:"localSecondaryIndexes" stack:"optional,replace"`
	Attributes    stack.Set[types.AttributeDefinition]  `json:"attributeDefinitions" stack:"optional"`
	GlobalIndexes stack.Set[types.GlobalSecondaryIndex] `json:"globalSecondaryIndexes" stack:"reset"`
	Billing       types.BillingMode                     `json:"billingMode" stack:"optional"`
	Throughput    *types.ProvisionedThroughput          `json:"provisionedThroughput" stack:"optional"`
	OnDemand      *types.OnDemandThroughput             `json:"onDemandThroughput" stack:"optional"`
	Class         types.TableClass                      `json:"tableClass" stack:"optional"`
	Stream        *types.StreamSpecification            `json:"streamSpecification" stack:"optional"`
	Encryption    *types.SSESpecification               `json:"sseSpecification" stack:"optional"`
	Protected     *bool                                 `json:"deletionProtectionEnabled" stack:"optional"`
	Backups       *Backups                              `json:"continuousBackups" stack:"optional"`
	TimeToLive    *types.TimeToLiveSpecification        `json:"timeToLive" stack:"reset"`
	Insights      string                                `json:"contributorInsights" stack:"optional"`
	Policy        document.Policy                       `json:"resourcePolicy" stack:"reset"`

	// IndexesScaled leaves the capacity of existing indexes to an autoscaler.
	IndexesScaled bool `json:"-" stack:"create"`
	// Live is the table as DynamoDB last described it.
	Live *types.TableDescription `json:"-" stack:"create"`
}

// Backups says whether a table can be restored to a point in time.
type Backups struct{ PointInTimeRecoveryEnabled bool }

// Kind implements stack.Spec.
func (Table) Kind() string { return "dynamodb.Table" }

const (
	notFound = "ResourceNotFoundException"
	// pause is how long a table is left alone after a change that takes time.
	pause = time.Second
)

type tables struct{ api *dynamodb.Client }

// Tables returns the driver of the table that a stack's Lookup names.
func Tables(pool *client.Pool, at stack.Location) stack.Driver {
	return stack.Drive(client.Shared(pool, at, func(config aws.Config) *tables { return &tables{dynamodb.NewFromConfig(config)} }))
}

func (*tables) Traits() stack.Traits {
	return stack.Traits{Single: true, HoldsData: true, Verify: true, Revokes: true, Replacement: stack.Never}
}

func (k *tables) Observe(ctx context.Context, q stack.Query[Table]) ([]stack.Found[Table], error) {
	out, err := k.api.DescribeTable(ctx, &dynamodb.DescribeTableInput{TableName: new(client.NameIn(q.Lookup))})
	if err != nil {
		return nil, client.IgnoreCodes(err, notFound)
	}
	f := found(out.Table)
	if f.Tags, err = k.tags(ctx, f.ID); err != nil {
		// Only the tags tell whose it is, and a table that is coming or going may show none.
		return nil, client.WaitOn(err, "the table, which is "+string(out.Table.TableStatus), notFound)
	}
	showAlias(q, &f.Spec)
	if !q.Deleting && f.State < stack.Busy {
		err = k.readFeatures(ctx, q, &f.Spec)
	}
	return []stack.Found[Table]{f}, err
}

func (k *tables) tags(ctx context.Context, arn string) (map[string]string, error) {
	var all []types.Tag
	for in := (&dynamodb.ListTagsOfResourceInput{ResourceArn: &arn}); ; {
		out, err := k.api.ListTagsOfResource(ctx, in)
		if err != nil {
			return nil, err
		}
		if all, in.NextToken = append(all, out.Tags...), out.NextToken; in.NextToken == nil {
			return client.TagMap(all, func(t types.Tag) (*string, *string) { return t.Key, t.Value }), nil
		}
	}
}

// readFeatures reads the managed ones of the settings that have calls of their own.
func (k *tables) readFeatures(ctx context.Context, q stack.Query[Table], t *Table) error {
	if q.Manages("", "TimeToLive") {
		out, err := k.api.DescribeTimeToLive(ctx, &dynamodb.DescribeTimeToLiveInput{TableName: &t.Name})
		if err != nil {
			return err
		}
		if ttl := out.TimeToLiveDescription; ttl != nil && strings.HasPrefix(string(ttl.TimeToLiveStatus), "ENABL") {
			t.TimeToLive = &types.TimeToLiveSpecification{Enabled: new(true), AttributeName: ttl.AttributeName}
		}
	}
	if q.Manages("", "Backups") {
		out, err := k.api.DescribeContinuousBackups(ctx, &dynamodb.DescribeContinuousBackupsInput{TableName: &t.Name})
		if err != nil {
			return err
		}
		recovery := orZero(orZero(out.ContinuousBackupsDescription).PointInTimeRecoveryDescription)
		t.Backups = &Backups{recovery.PointInTimeRecoveryStatus == types.PointInTimeRecoveryStatusEnabled}
	}
	if q.Manages("", "Insights") {
		out, err := k.api.DescribeContributorInsights(ctx, &dynamodb.DescribeContributorInsightsInput{TableName: &t.Name})
		if err != nil {
			return err
		}
		t.Insights = insightsAction(string(out.ContributorInsightsStatus))
	}
	if q.Manages("", "Policy") {
		out, err := k.api.GetResourcePolicy(ctx, &dynamodb.GetResourcePolicyInput{ResourceArn: t.Live.TableArn})
		if err != nil {
			return client.IgnoreCodes(err, "PolicyNotFoundException")
		}
		t.Policy = document.Policy(aws.ToString(out.Policy))
	}
	return nil
}

func tag(key, value *string) types.Tag { return types.Tag{Key: key, Value: value} }

func (k *tables) Create(ctx context.Context, want Table, tags map[string]string) (stack.Found[Table], error) {
	want = k.Settle(want, Table{Billing: types.BillingModeProvisioned})
	in := &dynamodb.CreateTableInput{
		TableName: &want.Name, KeySchema: hashFirst(want.Keys), AttributeDefinitions: want.Attributes,
		LocalSecondaryIndexes: want.LocalIndexes, GlobalSecondaryIndexes: want.GlobalIndexes,
		BillingMode: want.Billing, ProvisionedThroughput: want.Throughput, OnDemandThroughput: want.OnDemand, TableClass: want.Class,
		SSESpecification: want.Encryption, DeletionProtectionEnabled: want.Protected, Tags: client.TagList(tags, tag),
	}
	if aws.ToBool(orZero(want.Stream).StreamEnabled) {
		in.StreamSpecification = want.Stream
	}
	out, err := k.api.CreateTable(ctx, in)
	if err != nil {
		return stack.Found[Table]{}, err
	}
	f := found(out.TableDescription)
	f.Tags, f.Spec.Encryption = tags, want.Encryption
	return f, nil
}

func (k *tables) Retag(ctx context.Context, f stack.Found[Table], set map[string]string, remove []string) error {
	var calls client.Calls
	if len(set) > 0 {
		calls.Add(k.api.TagResource(ctx, &dynamodb.TagResourceInput{ResourceArn: &f.ID, Tags: client.TagList(set, tag)}))
	}
	if len(remove) > 0 {
		calls.Add(k.api.UntagResource(ctx, &dynamodb.UntagResourceInput{ResourceArn: &f.ID, TagKeys: remove}))
	}
	return calls.Err()
}

func (k *tables) Delete(ctx context.Context, r stack.Removal[Table]) error {
	if r.State != stack.Deleting {
		if _, err := k.api.DeleteTable(ctx, &dynamodb.DeleteTableInput{TableName: &r.Spec.Name}); err != nil {
			return client.WaitOn(client.IgnoreCodes(err, notFound), "the table's last change to finish", "ResourceInUseException")
		}
	}
	if _, err := k.api.DescribeTable(ctx, &dynamodb.DescribeTableInput{TableName: &r.Spec.Name}); err != nil {
		return client.IgnoreCodes(err, notFound)
	}
	return stack.Wait(pause, "DynamoDB to delete the table")
}

func orZero[T any](p *T) *T { return cmp.Or(p, new(T)) }

// hashFirst puts keys in the order that DynamoDB demands.
func hashFirst(keys []types.KeySchemaElement) []types.KeySchemaElement {
	return slices.SortedStableFunc(slices.Values(keys), func(a, b types.KeySchemaElement) int { return cmp.Compare(a.KeyType, b.KeyType) })
}
