package ack

// A resource that takes no tags has no room in AWS for its [plan.FootprintTag], so its object keeps the list instead.

import (
	"context"
	"strings"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/kube"
	"github.com/moorline/moorline/internal/plan"
)

// footprintOn returns the fields that an object says we have set, if there is no record that knows better.
func (r *resources[O, P, S]) footprintOn(obj O, records []plan.Record) []string {
	record, _ := plan.Latest(records, r.blankSpec().Kind(), resourceName)
	if r.tags != nil || record.Applied != nil {
		return nil
	}
	return strings.Fields(annotation(obj, moorlinev1.FootprintAnnotation))
}

// keepFootprint copies the list from the record, and returns the object as it then is.
func (r *resources[O, P, S]) keepFootprint(ctx context.Context, obj O, record plan.Record) (O, error) {
	if r.tags != nil || record.Applied == nil || obj.GetDeletionTimestamp() != nil {
		return obj, nil
	}
	fields := strings.Join(record.FieldsToReset(r.blankSpec()), " ")
	annotated, err := kube.Annotate(ctx, r.Kube, obj, map[string]string{moorlinev1.FootprintAnnotation: fields})
	if err != nil {
		return obj, err
	}
	return annotated, nil
}
