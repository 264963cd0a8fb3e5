package ack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
	"github.com/moorline/moorline/internal/aws/described"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/source"
)

func (r *resources[O, P, S]) Report(ctx context.Context, out source.Outcome) error {
	return r.reportAll(ctx, out, func(key client.ObjectKey) (*corev1.Secret, error) {
		secret := &corev1.Secret{}
		return secret, r.Live.Get(ctx, key, secret)
	})
}

func (r *resources[O, P, S]) reportAll(ctx context.Context, out source.Outcome, secrets secretGetter) error {
	var errs []error
	record, hasResource := out.Record(r.blankSpec().Kind(), resourceName)
	for _, m := range out.Members {
		// An object that names another stack gets its status from that one, unless this one keeps a resource for it. A
		// status that names that resource brings it back here.
		isBroughtBack := hasResource && !m.Leaving
		isOurs := !m.Unlisted || isBroughtBack
		if !isOurs || m.Gone {
			continue
		}
		var err error
		if m.Served {
			m.Object, err = r.keepFootprint(ctx, m.Object.(O), record)
		}
		errs = append(errs, err, r.report(ctx, m, out, secrets))
	}
	return errors.Join(errs...)
}

func (r *resources[O, P, S]) report(ctx context.Context, m source.MemberOutcome, out source.Outcome, secrets secretGetter) error {
	obj := m.Object.DeepCopyObject().(O)
	_, status := r.parts(obj)
	found := plan.Of[S](out.Found)
	// A create that has succeeded may leave its resource short of ready, as it does a table.
	if m.Ready && len(found) > 0 && found[0].State != plan.Ready {
		m.Ready, m.Reason, m.Message = false, source.Progressing, fmt.Sprintf("waiting for %s to be ready (%s)", found[0].ID, found[0].Detail)
	}
	postponedAt := slices.IndexFunc(out.Translation.Warnings, func(w source.Warning) bool { return w.Reason == referencePostponed })
	if m.Ready && postponedAt >= 0 {
		m.Ready, m.Reason, m.Message = false, source.Progressing, out.Translation.Warnings[postponedAt].Message
	}
	var adoptErr error
	if m.Ready && len(found) > 0 && r.adoption(obj).pending() {
		adoptErr = r.fillSpec(ctx, obj, found[0])
		if !apierrors.IsInvalid(adoptErr) && !apierrors.IsForbidden(adoptErr) {
			return adoptErr
		}
		obj = m.Object.DeepCopyObject().(O)
		_, status = r.parts(obj)
		m.Ready, m.Reason, m.Message = false, string(plan.Blocked), "the spec cannot be filled in from AWS: "+adoptErr.Error()
	}
	// A rival must not come to name the incumbent's resource.
	record, recorded := out.Record(r.blankSpec().Kind(), resourceName)
	exists := recorded || len(found) > 0
	if exists && m.Reason != string(plan.Conflict) {
		for _, f := range found {
			record.ID, record.Outputs = f.ID, f.Outputs
			if err := r.describe(obj, f, out.Location); err != nil {
				return err
			}
		}
		status.ACKResourceMetadata = cmp.Or(r.metadataOf(record, out.Location), status.ACKResourceMetadata)
	}

	secretErr := r.writeSecrets(ctx, obj, m, found, out.Location, secrets)
	if secretErr != nil {
		m.Ready, m.Reason, m.Message, m.Problem = false, secretNotWritten, secretErr.Error(), secretErr
	}
	overruled := unheeded(out, status.Conditions, obj.GetGeneration())
	if len(overruled) > 0 {
		m.Overrule(metav1.ConditionFalse, overruled[0].Reason, overruled[0].Message)
	}
	status.Conditions = stamp(r.conditions(ctx, obj, m, slices.Concat(overruled, out.Translation.Warnings)), status.Conditions, obj.GetGeneration())
	return errors.Join(adoptErr, secretErr, patchStatus(ctx, r.Kube, m.Object, obj))
}

// metadataOf returns what the object's stack follows from, so anything else would part the object from its resource.
func (k kind[O, P, S]) metadataOf(record plan.Record, at plan.Location) *ackv1.ResourceMetadata {
	m := &ackv1.ResourceMetadata{ARN: record.ID, OwnerAccountID: at.Account, Region: at.Region}
	if k.handle != nil {
		m.ID, m.ARN = record.ID, record.Outputs[described.ARNOutput]
	} else if !arn.IsARN(record.ID) {
		return nil
	}
	parsed, _ := arn.Parse(m.ARN)
	m.Partition = parsed.Partition
	return m
}

// fillSpec is the only write to a user's spec, which the adoption policy "adopt" asks for.
func (r *resources[O, P, S]) fillSpec(ctx context.Context, obj O, f plan.Found[S]) error {
	before := obj.DeepCopyObject().(O)
	var fields map[string]json.RawMessage
	if err := reshape(f.Spec, &fields); err != nil {
		return err
	}
	// What is not set in AWS stays unmanaged.
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool {
		// A described kind leaves out what is not set, so that its zero is a value.
		return r.build == nil && slices.Contains([]string{`""`, "0"}, string(value))
	})
	spec, _ := r.parts(obj)
	*spec = *new(P)
	if err := reshape(fields, spec); err != nil {
		return err
	}
	if r.tags != nil {
		r.tags(spec).set(r.usersTags(obj, f.Tags))
	}
	if r.tidy != nil {
		r.tidy(spec)
	}
	obj.GetAnnotations()[ackv1.AdoptedAnnotation] = "true"
	return r.Kube.Patch(ctx, obj, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

// patchStatus writes only a change, and only to the version of the object that it was worked out for.
func patchStatus(ctx context.Context, kube client.Client, before, after client.Object) error {
	patch, err := client.MergeFrom(before).Data(after)
	if err != nil || string(patch) == "{}" {
		return err
	}
	return kube.Status().Patch(ctx, after, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}
