package ack

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/aws/described"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/source"
)

// resourceName is the name of the one resource of each stack.
const resourceName = "main"

func (r *resources[O, P, S]) Translate(_ context.Context, req source.Request[input[P]]) (source.Translation, error) {
	m := req.Members[0]
	obj := m.Object.(O)
	// The resource has no Member, so that a conflict halts the stack before the object gets a finalizer.
	adoption := r.adoption(obj)
	resource := plan.Resource{Name: resourceName, Spec: r.blankSpec(), MustExist: m.ReadOnly || adoption.policy == adopt || adoption.done}
	t := source.Translation{Warnings: append(annotationWarnings(obj), r.unusedAnnotations(obj).warnings()...), TermsOf: termsOf}
	for _, key := range slices.Sorted(maps.Keys(r.checks)) {
		value := annotation(obj, key)
		if value != "" && r.checks[key] != nil && r.checks[key](value) != nil {
			t.Warnings = append(t.Warnings, source.Warning{Reason: source.InvalidAnnotation, Message: badAnnotation(key, "%w", r.checks[key](value)).Error()})
		}
	}
	for _, field := range m.Input.Postponed {
		t.Warnings = append(t.Warnings, source.Warning{Reason: referencePostponed, Message: "spec." + field + " is resolved once the resource exists"})
	}
	if err := r.followWrittenSecrets(obj, &m.Input.Spec, req.Secret); err != nil {
		return source.Translation{}, source.Blame(m.Name(), err)
	}
	if m.ReadOnly {
		// Otherwise what grants access would be compared with none.
		resource.Ignore = plan.FieldNames(resource.Spec)
	} else {
		resource.Footprint = r.footprintOn(obj, req.Records)
		t.Warnings = append(t.Warnings, r.unknownFields(obj).warnings()...)
		t.Warnings = append(t.Warnings, r.unusedFields(&m.Input.Spec, adoption.done).warnings()...)
		empty, err := r.fill(&resource, obj, m.Input, req.Location, req.Secret)
		if err != nil {
			return source.Translation{}, source.Blame(m.Name(), err)
		}
		for _, field := range empty {
			t.Warnings = append(t.Warnings, source.Warning{
				Reason: emptyField, Message: "spec." + field + " is empty, which is none of its values, and is left as it is in AWS; give a value, or remove the field",
			})
		}
	}
	t.Resources = []plan.Resource{resource}
	// A connection Secret gets the password that this translation has read, since AWS may not have a later one yet.
	t.Report = func(ctx context.Context, out source.Outcome) error { return r.reportAll(ctx, out, req.Secret) }
	return t, nil
}

// followWrittenSecrets asks for the Secrets that the object has written, so that the stack is reconciled when one changes.
func (r *resources[O, P, S]) followWrittenSecrets(obj O, spec *P, get secretGetter) error {
	to, err := r.destinationOf(obj, spec)
	if get == nil {
		return err
	}
	name := annotation(obj, moorlinev1.ConnectionSecretAnnotation)
	if name != "" {
		_, _ = get(client.ObjectKey{Namespace: obj.GetNamespace(), Name: name})
	}
	if to != nil {
		_, _ = get(to.ObjectKey)
	}
	return err
}

func termsOf(l plan.Lingering) source.Terms {
	return source.Terms{Setting: strings.TrimSuffix("spec."+l.Field+"."+l.Key, "."), WayOut: "or leave it to another owner with the annotation " + ackv1.IgnoreFieldDriftAnnotation}
}

// annotationWarnings names the annotations that cannot be read, and are taken the cautious way.
func annotationWarnings(obj client.Object) (warnings []source.Warning) {
	warn := func(key, format, text string) {
		warnings = append(warnings, source.Warning{Reason: source.InvalidAnnotation, Message: badAnnotation(key, format, text).Error()})
	}
	policy := annotation(obj, ackv1.DeletionPolicyAnnotation)
	if !slices.Contains([]string{"", deletePolicy, retainPolicy}, policy) {
		warn(ackv1.DeletionPolicyAnnotation, "%q is not one of delete, retain; retain is used", policy)
	}
	backup := annotation(obj, moorlinev1.FinalBackupAnnotation)
	if !slices.ContainsFunc([]string{"", "true", "false"}, sameWord(backup)) {
		warn(moorlinev1.FinalBackupAnnotation, "%q is not one of true, false; true is used", backup)
	}
	return warnings
}

// fill gives the resource its spec and tags. It returns the fields that are given as empty and cannot be.
func (r *resources[O, P, S]) fill(resource *plan.Resource, obj O, in input[P], at plan.Location, getSecret secretGetter) (empty []string, err error) {
	var own map[string]string
	if r.tags != nil {
		field := r.tags(&in.Spec)
		own, resource.Tags = field.tags, r.defaultTags(obj)
		maps.Copy(resource.Tags, own)
		field.set(nil)
	}
	if r.markedByObject {
		resource.Tags[described.ObjectTag] = client.ObjectKeyFromObject(obj).String()
	}
	if r.prepare != nil {
		if err := r.prepare(&in.Spec, at); err != nil {
			return nil, err
		}
	}
	var spec S
	if r.build != nil {
		spec, err = r.build(obj, in.Spec, at, r.secretReader(obj, getSecret))
	} else {
		spec, empty, err = convert[S](in.Spec)
	}
	if err != nil {
		return nil, err
	}
	resource.Ignore, err = r.ignored(in.Ignore, &spec, own)
	// Otherwise every upgrade would retag every resource.
	_, isTagged := resource.Tags[versionTag]
	if isTagged && r.pinned(obj).exists {
		resource.Ignore = append(resource.Ignore, "tags."+versionTag)
	}
	resource.Spec = spec
	return empty, err
}

// ignored reads a list of fields, with or without "spec." and JSON's punctuation.
func (k kind[O, P, S]) ignored(list string, spec *S, tags map[string]string) (fields []string, err error) {
	known := plan.FieldNames(*spec)
	for path := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(", \t\r\n[]\"'", r) }) {
		field := strings.TrimPrefix(strings.TrimPrefix(path, "."), "spec.")
		isUsersTag := strings.HasPrefix(field, "tags.") && !strings.HasPrefix(field, "tags.moorline.dev/")
		members := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !strings.HasPrefix(name, field+".") })
		switch {
		case slices.Contains(known, field), isUsersTag:
			fields = append(fields, field)
		case len(members) > 0:
			fields = append(fields, members...)
		case field == "tags" || field == "tagging":
			for _, key := range slices.Sorted(maps.Keys(tags)) {
				fields = append(fields, "tags."+key)
			}
		case k.ignorable[field] != nil:
			k.ignorable[field](spec)
		default:
			known = slices.AppendSeq(append(known, "tags", "tags.<key>"), maps.Keys(k.ignorable))
			slices.Sort(known)
			return nil, badAnnotation(ackv1.IgnoreFieldDriftAnnotation, "%q is not one of %s", path, strings.Join(known, ", "))
		}
	}
	return fields, nil
}

// convert turns an object's spec into the AWS spec of the same JSON, field by field so that an error names its own.
// A field that has no counterpart is an error too, and so never dropped in silence. Neither is an empty string
// that S cannot tell from none: those fields are returned.
func convert[S, P any](spec P) (out S, empty []string, err error) {
	var fields map[string]json.RawMessage
	if err := reshape(spec, &fields); err != nil {
		return out, nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		before := out
		decoder := json.NewDecoder(bytes.NewReader(fmt.Appendf(nil, "{%q:%s}", name, fields[name])))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&out); err != nil {
			return out, nil, fmt.Errorf("spec.%s: %w", name, err)
		}
		if string(fields[name]) == `""` && reflect.DeepEqual(before, out) {
			empty = append(empty, name)
		}
	}
	return out, empty, nil
}

// reshape copies the fields that two types share. ACK's names and the SDK's differ only in case.
func reshape[From, To any](from From, to *To) error {
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, to)
}
