package sns

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"

	"github.com/moorline/moorline/internal/aws/attribute"
	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/document"
	"github.com/moorline/moorline/internal/stack"
)

// Subscription delivers a topic's messages to an endpoint.
type Subscription struct {
	Topic    string `json:"topicARN" stack:"optional,replace"`
	Protocol string `json:"protocol" stack:"optional,replace"`
	Endpoint string `json:"endpoint" stack:"optional,replace"`

	// The scope comes first because it decides which policies are valid.
	FilterScope    string            `json:"filterPolicyScope" stack:"reset" attribute:"FilterPolicyScope,MessageAttributes"`
	FilterPolicy   document.JSON     `json:"filterPolicy" stack:"reset" attribute:"FilterPolicy,{}"`
	DeliveryPolicy document.Settings `json:"deliveryPolicy" stack:"reset" attribute:"DeliveryPolicy"`
	RedrivePolicy  document.Settings `json:"redrivePolicy" stack:"reset" attribute:"RedrivePolicy"`
	Raw            attribute.Scalar  `json:"rawMessageDelivery" stack:"reset" attribute:"RawMessageDelivery,false"`
	Role           string            `json:"subscriptionRoleARN" stack:"optional" attribute:"SubscriptionRoleArn"`
}

// Kind implements stack.Spec.
func (Subscription) Kind() string { return "sns.Subscription" }

// Options returns the stack's options by which the subscription is found while its ARN is unknown.
func (s Subscription) Options() map[string]string {
	return map[string]string{"topic": s.Topic, "protocol": s.Protocol, "endpoint": s.Endpoint}
}

type subscriptions struct{ api *sns.Client }

// Subscriptions returns the driver of the subscription that a stack's record, Lookup or Options name.
func Subscriptions(pool *client.Pool, at stack.Location) stack.Driver {
	return stack.Drive(subscriptions{clientAt(pool, at)})
}

func (subscriptions) Traits() stack.Traits {
	return stack.Traits{Single: true, Proof: stack.ByRecord, Verify: true, Replacement: stack.Never}
}

func (k subscriptions) Observe(ctx context.Context, q stack.Query[Subscription]) ([]stack.Found[Subscription], error) {
	id := q.Lookup
	for _, r := range q.Records {
		if r.ID != "" {
			id = r.ID
		}
	}
	if arn.IsARN(id) {
		// Once it is gone, another with the same ends is only ours if we went on to make it.
		if found, err := k.read(ctx, id); err != nil || len(found) > 0 || len(q.Wanted) == 0 && !q.Search {
			return found, err
		}
	}
	if q.Options["topic"] == "" {
		return nil, nil
	}
	all, err := client.All(ctx, sns.NewListSubscriptionsByTopicPaginator(k.api, &sns.ListSubscriptionsByTopicInput{TopicArn: new(q.Options["topic"])}),
		func(page *sns.ListSubscriptionsByTopicOutput) []types.Subscription { return page.Subscriptions })
	for _, s := range all {
		// An unconfirmed one is listed without its ARN, which subscribing again returns.
		if id := aws.ToString(s.SubscriptionArn); arn.IsARN(id) && strings.EqualFold(aws.ToString(s.Protocol), q.Options["protocol"]) && aws.ToString(s.Endpoint) == q.Options["endpoint"] {
			return k.read(ctx, id)
		}
	}
	return nil, client.IgnoreCodes(err, notFound...)
}

func (k subscriptions) read(ctx context.Context, id string) ([]stack.Found[Subscription], error) {
	out, err := k.api.GetSubscriptionAttributes(ctx, &sns.GetSubscriptionAttributesInput{SubscriptionArn: &id})
	if err != nil {
		return nil, client.IgnoreCodes(err, notFound...)
	}
	spec := attribute.Read[Subscription](out.Attributes)
	spec.Topic, spec.Protocol, spec.Endpoint = out.Attributes["TopicArn"], out.Attributes["Protocol"], out.Attributes["Endpoint"]
	return []stack.Found[Subscription]{{ID: id, Spec: spec, Outputs: outputs(out.Attributes)}}, nil
}

// Settle allows for SNS hiding the password in an endpoint's URL.
func (subscriptions) Settle(want, have Subscription) Subscription {
	if before, after, hidden := strings.Cut(have.Endpoint, ":****@"); hidden && strings.HasPrefix(want.Endpoint, before+":") && strings.HasSuffix(want.Endpoint, "@"+after) {
		want.Endpoint = have.Endpoint
	}
	if strings.EqualFold(want.Protocol, have.Protocol) {
		want.Protocol = have.Protocol
	}
	return want
}

func (k subscriptions) Create(ctx context.Context, want Subscription, _ map[string]string) (stack.Found[Subscription], error) {
	out, err := k.api.Subscribe(ctx, &sns.SubscribeInput{
		TopicArn: &want.Topic, Protocol: &want.Protocol, Endpoint: client.Optional(want.Endpoint), Attributes: attribute.Given(want), ReturnSubscriptionArn: true,
	})
	if err != nil {
		return stack.Found[Subscription]{}, err
	}
	return client.Sole(k.read(ctx, *out.SubscriptionArn))
}

func (k subscriptions) Update(ctx context.Context, u stack.Update[Subscription]) error {
	var calls client.Calls
	for name, value := range attribute.Changed(u.Want, u.Changed) {
		calls.Add(k.api.SetSubscriptionAttributes(ctx, &sns.SetSubscriptionAttributesInput{SubscriptionArn: &u.ID, AttributeName: &name, AttributeValue: &value}))
	}
	return calls.Err()
}

// Delete leaves an unconfirmed subscription, which SNS will not remove, to expire.
func (k subscriptions) Delete(ctx context.Context, r stack.Removal[Subscription]) error {
	_, err := k.api.Unsubscribe(ctx, &sns.UnsubscribeInput{SubscriptionArn: &r.ID})
	if r.Outputs[PendingOutput] == "true" {
		err = client.IgnoreCodes(err, "InvalidParameter")
	}
	return client.IgnoreCodes(err, notFound...)
}
