package lattice

import (
	"context"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/vpclattice"
	"github.com/aws/aws-sdk-go-v2/service/vpclattice/types"

	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/stack"
)

// Listener is a listener of a service.
type Listener struct {
	Service  stack.Ref `stack:"parent"`
	Name     string    `stack:"create"`
	Port     int32     `stack:"replace"`
	Protocol string    `stack:"replace"`
	Default  Action
}

// Passthrough is the protocol of a listener that does not terminate TLS, and has no rules.
const Passthrough = string(types.ListenerProtocolTlsPassthrough)

// Kind implements stack.Spec.
func (Listener) Kind() string { return "lattice.Listener" }

// Key implements stack.Keyed.
func (l Listener) Key() string { return strconv.Itoa(int(l.Port)) }

// Action either forwards or answers with a status.
type Action struct {
	Forward stack.Set[Share]
	Status  int32
}

// Share is a target group's weight in an action.
type Share struct {
	Group  stack.Ref
	Weight int32
}

func (a Action) sdk() types.RuleAction {
	if len(a.Forward) == 0 {
		return &types.RuleActionMemberFixedResponse{Value: types.FixedResponseAction{StatusCode: &a.Status}}
	}
	return &types.RuleActionMemberForward{Value: types.ForwardAction{TargetGroups: client.Map(a.Forward, func(s Share) types.WeightedTargetGroup {
		return types.WeightedTargetGroup{TargetGroupIdentifier: new(s.Group.String()), Weight: &s.Weight}
	})}}
}

// actionFrom takes the ARN of the action's owner, because AWS names target groups by id.
func actionFrom(action types.RuleAction, ownerARN string) (a Action) {
	switch action := action.(type) {
	case *types.RuleActionMemberFixedResponse:
		a.Status = aws.ToInt32(action.Value.StatusCode)
	case *types.RuleActionMemberForward:
		a.Forward = client.Map(action.Value.TargetGroups, func(g types.WeightedTargetGroup) Share {
			return Share{stack.Ref(scopeOf(ownerARN) + "targetgroup/" + IDOf(*g.TargetGroupIdentifier)), aws.ToInt32(g.Weight)}
		})
	}
	return a
}

// serviceOf returns the service in the ARN of a listener or rule.
func serviceOf(arn string) *string {
	service, _, _ := strings.Cut(arn, "/listener/")
	return &service
}

// Listeners returns the kind, which comes after services and the guards of services and target groups.
func (c *Client) Listeners() stack.Driver { return stack.Drive(listeners{tagger[Listener]{c}}) }

type listeners struct{ tagger[Listener] }

func (listeners) Traits() stack.Traits {
	return stack.Traits{Proof: stack.ByParent, Listed: true, Replacement: stack.AfterApproval}
}

func (k listeners) list(ctx context.Context, service string) (map[string]glimpse, error) {
	all, err := client.All(ctx, sdk.NewListListenersPaginator(k.api, &sdk.ListListenersInput{ServiceIdentifier: &service, MaxResults: fullPage}),
		func(page *sdk.ListListenersOutput) []types.ListenerSummary { return page.Items })
	listed := map[string]glimpse{}
	for _, l := range all {
		listed[*l.Arn] = glimpse{updated: l.LastUpdatedAt}
	}
	return listed, err
}

func (k listeners) read(ctx context.Context, arn string) (stack.Found[Listener], error) {
	out, err := k.api.GetListener(ctx, &sdk.GetListenerInput{ServiceIdentifier: serviceOf(arn), ListenerIdentifier: &arn})
	if err != nil {
		return stack.Found[Listener]{}, err
	}
	k.noteVersion(out.Arn, out.LastUpdatedAt)
	return stack.Found[Listener]{ID: arn, Spec: Listener{stack.Ref(*serviceOf(arn)), *out.Name, aws.ToInt32(out.Port), string(out.Protocol), actionFrom(out.DefaultAction, arn)}}, nil
}

func (k listeners) Observe(ctx context.Context, q stack.Query[Listener]) ([]stack.Found[Listener], error) {
	parents, err := ownServices(ctx, k.Client, q)
	if err != nil {
		return nil, err
	}
	return observeChildren(ctx, k.Client, parents, k.list, k.read)
}

func (k listeners) Sweep(ctx context.Context, known []stack.Found[Listener]) ([]stack.Found[Listener], error) {
	return sweepInTurns(ctx, k.Client, known, func(f stack.Found[Listener]) string { return string(f.Spec.Service) }, k.list, k.read)
}

func (k listeners) Create(ctx context.Context, want Listener, tags map[string]string) (stack.Found[Listener], error) {
	out, err := k.api.CreateListener(ctx, &sdk.CreateListenerInput{
		ServiceIdentifier: new(want.Service.String()), Name: &want.Name, Port: &want.Port, Protocol: types.ListenerProtocol(want.Protocol),
		DefaultAction: want.Default.sdk(), Tags: tags,
	})
	if err != nil {
		return stack.Found[Listener]{}, err
	}
	return k.created(stack.Found[Listener]{ID: *out.Arn, Spec: want}, tags)
}

func (k listeners) Update(ctx context.Context, u stack.Update[Listener]) error {
	return failure(k.api.UpdateListener(ctx, &sdk.UpdateListenerInput{ServiceIdentifier: serviceOf(u.ID), ListenerIdentifier: &u.ID, DefaultAction: u.Want.Default.sdk()}))
}

func (k listeners) Delete(ctx context.Context, r stack.Removal[Listener]) error {
	return ignoreMissing(failure(k.api.DeleteListener(ctx, &sdk.DeleteListenerInput{ServiceIdentifier: serviceOf(r.ID), ListenerIdentifier: &r.ID})))
}
