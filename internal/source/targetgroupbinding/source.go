// Package targetgroupbinding gives each target group that users bind themselves a stack, and with it a claim.
// The stack has no resources: the targets lane does the work, and writes the bindings' status.
package targetgroupbinding

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/stack"
	"github.com/moorline/moorline/internal/targets/binding"
)

// New returns the source.
func New(kube client.Reader) source.Source { return source.New(translator{kube}) }

type translator struct{ kube client.Reader }

func stacksOf(_ context.Context, obj client.Object) []string {
	if key, ok := binding.StackOf(obj.(*v1beta1.TargetGroupBinding)); ok && key.Source == binding.UserSource {
		return []string{key.ID}
	}
	return nil
}

func (translator) Info() source.Info {
	return source.Info{
		Name:             binding.UserSource,
		Watches:          []source.Watch{{Object: &v1beta1.TargetGroupBinding{}, Stacks: stacksOf}},
		Indexes:          []source.Index{binding.GroupIndex},
		PredecessorLease: binding.PredecessorLease,
	}
}

func (translator) Kinds(stack.Location) []stack.Driver { return nil }

// Members have no finalizer of the engine's, so that a deleted binding keeps its claim until the lane lets it go.
func (t translator) Members(ctx context.Context, id string) (group source.Group[struct{}], err error) {
	var list v1beta1.TargetGroupBindingList
	err = t.kube.List(ctx, &list, client.MatchingFields{binding.GroupIndex.Field: id})
	for i := range list.Items {
		if ids := stacksOf(ctx, &list.Items[i]); len(ids) > 0 && ids[0] == id {
			group.Members = append(group.Members, source.Member[struct{}]{Membership: source.Membership{Object: &list.Items[i]}})
		}
	}
	return group, err
}

func (translator) Translate(context.Context, source.Request[struct{}]) (source.Translation, error) {
	return source.Translation{}, nil
}

func (translator) Report(context.Context, source.Outcome) error { return nil }
