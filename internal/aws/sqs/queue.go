// Package sqs holds the Queue kind. It imports internal/aws and internal/stack.
package sqs

import (
	"context"
	"maps"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/moorline/moorline/internal/aws/attribute"
	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/document"
	"github.com/moorline/moorline/internal/stack"
)

// Queue is an SQS queue.
type Queue struct {
	Name                string            `json:"queueName" stack:"create"`
	FIFO                attribute.Scalar  `json:"fifoQueue" stack:"optional,replace" attribute:"FifoQueue,false"`
	Delay               attribute.Scalar  `json:"delaySeconds" stack:"reset" attribute:"DelaySeconds,0"`
	MaximumMessageSize  attribute.Scalar  `json:"maximumMessageSize" stack:"reset" attribute:"MaximumMessageSize,1048576"`
	ReceiveWait         attribute.Scalar  `json:"receiveMessageWaitTimeSeconds" stack:"reset" attribute:"ReceiveMessageWaitTimeSeconds,0"`
	VisibilityTimeout   attribute.Scalar  `json:"visibilityTimeout" stack:"reset" attribute:"VisibilityTimeout,30"`
	ContentDeduplicated attribute.Scalar  `json:"contentBasedDeduplication" stack:"reset" attribute:"ContentBasedDeduplication,false"`
	DeduplicationScope  string            `json:"deduplicationScope" stack:"optional" attribute:"DeduplicationScope"`
	ThroughputLimit     string            `json:"fifoThroughputLimit" stack:"optional" attribute:"FifoThroughputLimit"`
	Policy              document.Policy   `json:"policy" stack:"reset" attribute:"Policy"`
	RedrivePolicy       document.Settings `json:"redrivePolicy" stack:"reset" attribute:"RedrivePolicy"`
	RedriveAllowPolicy  document.Settings `json:"redriveAllowPolicy" stack:"reset" attribute:"RedriveAllowPolicy"`

	// Going back to the default of any of these would drop messages or weaken their encryption.
	Retention  attribute.Scalar `json:"messageRetentionPeriod" stack:"optional" attribute:"MessageRetentionPeriod"`
	Key        *string          `json:"kmsMasterKeyID" stack:"optional" attribute:"KmsMasterKeyId"`
	KeyReuse   attribute.Scalar `json:"kmsDataKeyReusePeriodSeconds" stack:"optional" attribute:"KmsDataKeyReusePeriodSeconds"`
	ManagedSSE attribute.Scalar `json:"sqsManagedSSEEnabled" stack:"optional" attribute:"SqsManagedSseEnabled"`
}

// Kind implements stack.Spec.
func (Queue) Kind() string { return "sqs.Queue" }

// URLOutput is the output that holds a queue's URL.
const URLOutput = "queueURL"

var noQueue = []string{"QueueDoesNotExist", "AWS.SimpleQueueService.NonExistentQueue"}

type queues struct{ api *sqs.Client }

// Queues returns the driver of the queue that a stack's Lookup names.
func Queues(pool *client.Pool, at stack.Location) stack.Driver {
	return stack.Drive(client.Shared(pool, at, func(config aws.Config) *queues { return &queues{sqs.NewFromConfig(config)} }))
}

func (*queues) Traits() stack.Traits {
	return stack.Traits{Single: true, HoldsData: true, Verify: true, Replacement: stack.Never}
}

func (k *queues) Observe(ctx context.Context, q stack.Query[Queue]) ([]stack.Found[Queue], error) {
	for _, r := range q.Records {
		if url := r.Outputs[URLOutput]; url != "" {
			return k.read(ctx, url)
		}
	}
	out, err := k.api.GetQueueUrl(ctx, &sqs.GetQueueUrlInput{QueueName: new(client.NameIn(q.Lookup))})
	if err != nil {
		return nil, client.IgnoreCodes(err, noQueue...)
	}
	return k.read(ctx, *out.QueueUrl)
}

func (k *queues) read(ctx context.Context, url string) ([]stack.Found[Queue], error) {
	out, err := k.api.GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{QueueUrl: &url, AttributeNames: []types.QueueAttributeName{types.QueueAttributeNameAll}})
	if err != nil {
		return nil, client.IgnoreCodes(err, noQueue...)
	}
	tags, err := k.api.ListQueueTags(ctx, &sqs.ListQueueTagsInput{QueueUrl: &url})
	if err != nil {
		return nil, client.IgnoreCodes(err, noQueue...)
	}
	spec := attribute.Read[Queue](out.Attributes)
	spec.Name = client.NameIn(url)
	return []stack.Found[Queue]{{ID: out.Attributes["QueueArn"], Spec: spec, Tags: tags.Tags, Outputs: map[string]string{URLOutput: url}}}, nil
}

// Create reads the queue back, because SQS answers with anybody's queue that has the same name and attributes.
func (k *queues) Create(ctx context.Context, want Queue, tags map[string]string) (stack.Found[Queue], error) {
	out, err := k.api.CreateQueue(ctx, &sqs.CreateQueueInput{QueueName: &want.Name, Attributes: attribute.Given(want), Tags: tags})
	if err != nil {
		return stack.Found[Queue]{}, client.WaitOn(err, "the name of the deleted queue to be free", "QueueDeletedRecently", "AWS.SimpleQueueService.QueueDeletedRecently")
	}
	return client.Sole(k.read(ctx, *out.QueueUrl))
}

func (k *queues) Update(ctx context.Context, u stack.Update[Queue]) error {
	_, err := k.api.SetQueueAttributes(ctx, &sqs.SetQueueAttributesInput{QueueUrl: new(u.Outputs[URLOutput]), Attributes: maps.Collect(attribute.Changed(u.Want, u.Changed))})
	return err
}

func (k *queues) Retag(ctx context.Context, f stack.Found[Queue], set map[string]string, remove []string) error {
	var calls client.Calls
	if len(set) > 0 {
		calls.Add(k.api.TagQueue(ctx, &sqs.TagQueueInput{QueueUrl: new(f.Outputs[URLOutput]), Tags: set}))
	}
	if len(remove) > 0 {
		calls.Add(k.api.UntagQueue(ctx, &sqs.UntagQueueInput{QueueUrl: new(f.Outputs[URLOutput]), TagKeys: remove}))
	}
	return calls.Err()
}

func (k *queues) Delete(ctx context.Context, r stack.Removal[Queue]) error {
	_, err := k.api.DeleteQueue(ctx, &sqs.DeleteQueueInput{QueueUrl: new(r.Outputs[URLOutput])})
	return client.IgnoreCodes(err, noQueue...)
}
