package elbv2

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/stack"
)

// ALBTarget makes an ALB the one target of a target group of type alb.
type ALBTarget struct {
	TargetGroup  stack.Ref `stack:"parent"`
	LoadBalancer stack.Ref
	Port         int32
}

// Kind implements stack.Spec.
func (ALBTarget) Kind() string { return "elbv2.ALBTarget" }

// Key implements stack.Keyed. A target group has only one.
func (ALBTarget) Key() string { return "" }

func (t ALBTarget) found() stack.Found[ALBTarget] {
	return stack.Found[ALBTarget]{ID: "target of " + t.TargetGroup.String(), Spec: t}
}

func (t ALBTarget) targets() []types.TargetDescription {
	return []types.TargetDescription{{Id: new(t.LoadBalancer.String()), Port: &t.Port}}
}

type albTargets struct{ *Client }

func (albTargets) Traits() stack.Traits { return stack.Traits{Proof: stack.ByParent, Listed: true} }

func (k albTargets) Observe(ctx context.Context, q stack.Query[ALBTarget]) ([]stack.Found[ALBTarget], error) {
	var found []stack.Found[ALBTarget]
	for _, group := range stack.Ours[TargetGroup](q) {
		if group.Spec.TargetType != string(types.TargetTypeEnumAlb) {
			continue
		}
		out, err := k.api.DescribeTargetHealth(ctx, &elb.DescribeTargetHealthInput{TargetGroupArn: &group.ID})
		if client.IsCode(err, notFound...) {
			continue
		}
		if err != nil {
			return nil, err
		}
		for _, d := range out.TargetHealthDescriptions {
			if d.TargetHealth.State != types.TargetHealthStateEnumDraining {
				target := ALBTarget{TargetGroup: stack.Ref(group.ID), LoadBalancer: stack.Ref(aws.ToString(d.Target.Id)), Port: aws.ToInt32(d.Target.Port)}
				found = append(found, target.found())
			}
		}
	}
	return found, nil
}

func (k albTargets) Create(ctx context.Context, want ALBTarget, _ map[string]string) (stack.Found[ALBTarget], error) {
	_, err := k.api.RegisterTargets(ctx, &elb.RegisterTargetsInput{TargetGroupArn: new(want.TargetGroup.String()), Targets: want.targets()})
	return want.found(), client.WaitOn(err, fmt.Sprintf("the ALB to listen on port %d", want.Port), "ValidationError", "InvalidTarget")
}

// Update has to break before it makes, as the group takes one target.
func (k albTargets) Update(ctx context.Context, u stack.Update[ALBTarget]) error {
	if err := k.Delete(ctx, stack.Removal[ALBTarget]{Found: u.Found}); err != nil {
		return err
	}
	return failure(k.Create(ctx, u.Want, nil))
}

func (k albTargets) Delete(ctx context.Context, r stack.Removal[ALBTarget]) error {
	return ignoreMissing(failure(k.api.DeregisterTargets(ctx, &elb.DeregisterTargetsInput{TargetGroupArn: new(r.Spec.TargetGroup.String()), Targets: r.Spec.targets()})))
}
