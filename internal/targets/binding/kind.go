package binding

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/moorline/moorline/api/elbv2/v1beta1"
	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/elbv2"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/stack"
)

// DrainAnnotation is the time until which a deleted binding keeps its targets and security group rules.
const DrainAnnotation = "moorline.dev/drain-until"

// The predecessor skips a binding whose checkpoint matches its endpoints, which after a rollback would be wrong.
var checkpoints = []string{"elbv2.k8s.aws/checkpoint", "elbv2.k8s.aws/checkpoint-timestamp"}

// DropCheckpoints removes the predecessor's notes of what it last did, and reports whether there were any.
func DropCheckpoints(obj client.Object) bool {
	annotations := obj.GetAnnotations()
	before := len(annotations)
	for _, key := range checkpoints {
		delete(annotations, key)
	}
	return len(annotations) < before
}

// Store is where stacks keep their bindings.
type Store struct {
	// Kube reads from the cache, and Uncached from the API server.
	Kube     client.Client
	Uncached client.Reader
	// VPCID is that of the stacks' target groups.
	VPCID string
	// DrainPeriod is how long a target group still gets requests after its last rule has let go of it.
	DrainPeriod time.Duration
}

// Driver returns the kind for the stacks of one source, whose ids are the values of their stack tags.
// It comes after the target groups among a source's kinds.
func (s Store) Driver(sourceName string) stack.Driver { return stack.Drive(kind{s, sourceName}) }

type kind struct {
	Store
	source string
}

func (kind) Traits() stack.Traits { return stack.Traits{Proof: stack.ByParent, Listed: true} }

func (k kind) stackName(labels map[string]string) string {
	return source.Key{Source: k.source, ID: stackID(labels)}.String()
}

func (k kind) Settle(want, have Binding) Binding {
	want.Stack, want.Labels = k.stackName(want.Labels), fitted(want.Labels)
	if want.TargetGroup == have.TargetGroup {
		want.Name = have.Name
	}
	return want
}

func (k kind) Observe(ctx context.Context, q stack.Query[Binding]) ([]stack.Found[Binding], error) {
	labels := Labels(q.Marks)
	var reader client.Reader = k.Kube
	if !stack.Since(ctx).IsZero() {
		reader = k.Uncached
	}
	var list v1beta1.TargetGroupBindingList
	if err := reader.List(ctx, &list, client.MatchingLabels(fitted(labels))); err != nil {
		return nil, err
	}
	groups := stack.Ours[elbv2.TargetGroup](q)
	var all []stack.Found[Binding]
	for i := range list.Items {
		// Labels alone prove nothing: people copy them, and a tenant could forge them.
		f := found(&list.Items[i])
		if list.Items[i].Status.Stack == k.stackName(labels) ||
			slices.ContainsFunc(groups, func(g stack.Found[elbv2.TargetGroup]) bool { return g.ID == string(f.Spec.TargetGroup) }) ||
			slices.ContainsFunc(q.Wanted, func(w stack.Wanted[Binding]) bool { return w.Spec.Namespace+"/"+w.Spec.Name == f.ID }) {
			all = append(all, f)
		}
	}
	// One that has lost its labels, or that the cache has not heard of yet.
	for _, r := range q.Records {
		if r.ID == "" || slices.ContainsFunc(all, func(f stack.Found[Binding]) bool { return f.ID == r.ID }) {
			continue
		}
		obj, err := k.get(ctx, r.ID)
		if client.IgnoreNotFound(err) != nil {
			return nil, err
		}
		if err == nil && (obj.Status.Stack == "" || obj.Status.Stack == k.stackName(labels)) {
			all = append(all, found(obj))
		}
	}
	// Retaining a stack made its bindings a user's. They come back with their target groups.
	for _, w := range q.Wanted {
		id := w.Spec.Namespace + "/" + w.Spec.Name
		if !q.Adopt || slices.ContainsFunc(all, func(f stack.Found[Binding]) bool { return f.ID == id }) {
			continue
		}
		obj, err := k.get(ctx, id)
		if client.IgnoreNotFound(err) != nil {
			return nil, err
		}
		if err == nil && obj.Spec.TargetGroupARN == string(w.Spec.TargetGroup) {
			all = append(all, found(obj))
		}
	}
	return all, nil
}

func (k kind) get(ctx context.Context, id string) (*v1beta1.TargetGroupBinding, error) {
	namespace, name, _ := strings.Cut(id, "/")
	obj := &v1beta1.TargetGroupBinding{}
	return obj, k.Uncached.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, obj)
}

// edit reads a binding afresh for a write. A binding decides what is written to AWS, so it has the same gate.
func (k kind) edit(ctx context.Context, id string) (*v1beta1.TargetGroupBinding, error) {
	if err := awsclient.CheckGate(ctx); err != nil {
		return nil, err
	}
	return k.get(ctx, id)
}

func (k kind) Create(ctx context.Context, want Binding, _ map[string]string) (stack.Found[Binding], error) {
	if err := awsclient.CheckGate(ctx); err != nil {
		return stack.Found[Binding]{}, err
	}
	obj := &v1beta1.TargetGroupBinding{ObjectMeta: metav1.ObjectMeta{Namespace: want.Namespace, Name: want.Name, Finalizers: []string{Finalizer}}}
	obj.Spec.VpcID = k.VPCID
	want.writeTo(obj)
	err := k.Kube.Create(ctx, obj)
	switch {
	case apierrors.IsAlreadyExists(err):
		err = stack.Refuse(stack.Conflict, "the TargetGroupBinding %s/%s already exists and was not made for this object; delete it", want.Namespace, want.Name)
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		err = stack.Wait(time.Second, "the namespace %s to be deleted", want.Namespace)
	}
	return found(obj), err
}

func (k kind) Update(ctx context.Context, u stack.Update[Binding]) error {
	before, err := k.edit(ctx, u.ID)
	if err != nil {
		return err
	}
	obj := before.DeepCopy()
	if u.Changed("TargetGroup", "Labels", "Annotations", "Service", "ServicePort", "NodeLabels", "NodeExpressions", "MultiCluster", "Networking") {
		u.Want.writeTo(obj)
		for field, entries := range map[string]map[string]string{"Labels": obj.Labels, "Annotations": obj.Annotations} {
			_, dropped := u.Keys(field)
			for _, key := range dropped {
				delete(entries, key)
			}
		}
		if err := k.Kube.Patch(ctx, obj, client.MergeFrom(before)); err != nil {
			return err
		}
	}
	return k.assign(ctx, obj, u.Want.Stack, string(u.Want.TargetGroup))
}

// assign tells the lane, through the status, whose binding this is and which group it fills. Whoever can edit the
// spec could otherwise aim a stack's binding at somebody else's group.
func (k kind) assign(ctx context.Context, obj *v1beta1.TargetGroupBinding, stackName, groupARN string) error {
	before, status := obj.DeepCopy(), &obj.Status
	if status.Stack == stackName && status.TargetGroupARN == groupARN {
		return nil
	}
	if status.Stack = stackName; status.TargetGroupARN != groupARN {
		status.TargetGroupARN, status.Targets, status.TargetsDigest, status.Conditions = groupARN, nil, "", nil
	}
	return k.Kube.Status().Patch(ctx, obj, client.MergeFrom(before))
}

func (k kind) Delete(ctx context.Context, r stack.Removal[Binding]) error {
	before, err := k.edit(ctx, r.ID)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	obj, until := before.DeepCopy(), time.Now()
	promised, err := time.Parse(time.RFC3339Nano, obj.Annotations[DrainAnnotation])
	switch announced := err == nil; {
	case r.Superseded && !announced && obj.DeletionTimestamp != nil && controllerutil.ContainsFinalizer(obj, Finalizer):
		var namespace corev1.Namespace
		if err := k.Uncached.Get(ctx, client.ObjectKey{Name: obj.Namespace}, &namespace); err != nil {
			return err
		}
		uninstalling, err := Uninstalling(ctx, k.Uncached, CRD)
		if err != nil {
			return err
		}
		if namespace.DeletionTimestamp == nil && !uninstalling {
			return k.revive(ctx, before, r.Spec)
		}
	case announced && (r.Superseded || promised.Before(until)) && obj.DeletionTimestamp != nil:
		return stack.Wait(max(time.Until(promised), 0)+time.Second, "the targets of %s to be deregistered", r.ID)
	case r.Superseded:
		until = until.Add(k.DrainPeriod)
	}
	metav1.SetMetaDataAnnotation(&obj.ObjectMeta, DrainAnnotation, until.UTC().Format(time.RFC3339Nano))
	if err := k.Kube.Patch(ctx, obj, client.MergeFrom(before)); err != nil {
		return client.IgnoreNotFound(err)
	}
	if err := k.Kube.Delete(ctx, obj, client.Preconditions{UID: &obj.UID}); err != nil {
		return client.IgnoreNotFound(err)
	}
	return stack.Wait(time.Until(until)+time.Second, "the targets of %s to be deregistered", r.ID)
}

// revive puts a copy in the place of a binding that someone else has deleted, so that its targets and rules stay.
func (k kind) revive(ctx context.Context, before *v1beta1.TargetGroupBinding, spec Binding) error {
	obj := before.DeepCopy()
	controllerutil.RemoveFinalizer(obj, Finalizer)
	if err := k.Kube.Patch(ctx, obj, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); client.IgnoreNotFound(err) != nil {
		return err
	}
	if _, err := k.Create(ctx, spec, nil); err != nil {
		return err
	}
	return stack.Wait(time.Millisecond, "the binding %s/%s to be taken up again", obj.Namespace, obj.Name)
}

// Release turns the binding of a retained target group into a user's, so that its targets are still kept current.
func (k kind) Release(ctx context.Context, f stack.Found[Binding]) error {
	before, err := k.edit(ctx, f.ID)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	if err := k.assign(ctx, before, userStack(before).String(), before.Status.TargetGroupARN); err != nil {
		return err
	}
	obj := before.DeepCopy()
	for key := range obj.Labels {
		if strings.Contains(key, ".k8s.aws") && strings.Contains(key, "/stack") {
			delete(obj.Labels, key)
		}
	}
	return k.Kube.Patch(ctx, obj, client.MergeFrom(before))
}
