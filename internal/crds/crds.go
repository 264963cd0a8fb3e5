// Package crds prints the CustomResourceDefinitions that are generated from the types under api/ and from the described
// kinds. Of this module it imports only the chart's files.
package crds

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/moorline/moorline/charts"
)

// Definition is a CustomResourceDefinition without its status.
type Definition struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              apiextensionsv1.CustomResourceDefinitionSpec `json:"spec"`
}

// Resources returns the resources that have a definition.
func Resources() (resources []schema.GroupResource) {
	// The pattern is valid, so this cannot fail.
	names, _ := fs.Glob(charts.CRDs(), "*.yaml")
	for _, name := range names {
		group, plural, _ := strings.Cut(strings.TrimSuffix(name, ".yaml"), "_")
		resources = append(resources, schema.GroupResource{Group: group, Resource: plural})
	}
	return resources
}

// Print writes the wanted definitions as one YAML stream. To drop a field from a schema drops it from every stored
// object, so each keeps the fields that only its installed version has. If installed is nil, which means that those are not
// known, the other controllers' kinds keep any field instead. The chart's template crds.yaml does the same.
func Print(w io.Writer, wanted func(schema.GroupResource) bool, installed *apiextensionsv1.CustomResourceDefinitionList) error {
	for _, resource := range Resources() {
		if !wanted(resource) {
			continue
		}
		ours, err := Read(resource)
		if err != nil {
			return err
		}
		ours.spareFields(installed)
		text, err := yaml.Marshal(ours)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "---\n%s", text); err != nil {
			return err
		}
	}
	return nil
}

// Read returns a definition with the annotations that keep it from being deleted.
func Read(resource schema.GroupResource) (*Definition, error) {
	text, err := fs.ReadFile(charts.CRDs(), resource.Group+"_"+resource.Resource+".yaml")
	if err != nil {
		return nil, err
	}
	var d Definition
	if err := yaml.Unmarshal(text, &d); err != nil {
		return nil, err
	}
	return &d, yaml.Unmarshal(charts.Keep, &d.Annotations)
}

func (d *Definition) spareFields(installed *apiextensionsv1.CustomResourceDefinitionList) {
	if installed != nil {
		for _, theirs := range installed.Items {
			if theirs.Name == d.Name {
				d.addFieldsOf(theirs.Spec.Versions)
			}
		}
		return
	}
	// No other controller installs Moorline's own kinds.
	if d.Spec.Group != "moorline.dev" {
		for _, version := range d.Spec.Versions {
			keepUnknownIn(version.Schema.OpenAPIV3Schema, "spec", "status")
		}
	}
}

// keepUnknownIn has the API server keep the fields that some of a schema's properties lack, at every depth.
func keepUnknownIn(parent *apiextensionsv1.JSONSchemaProps, names ...string) {
	for _, name := range names {
		property, exists := parent.Properties[name]
		if exists {
			keepUnknown(&property)
			parent.Properties[name] = property
		}
	}
}

func keepUnknown(field *apiextensionsv1.JSONSchemaProps) {
	switch {
	case field.Items != nil:
		keepUnknown(field.Items.Schema)
	case field.AdditionalProperties != nil:
		if field.AdditionalProperties.Schema != nil {
			keepUnknown(field.AdditionalProperties.Schema)
		}
	case field.Type == "object":
		field.XPreserveUnknownFields = new(true)
		keepUnknownIn(field, slices.Collect(maps.Keys(field.Properties))...)
	}
}

func (d *Definition) addFieldsOf(installed []apiextensionsv1.CustomResourceDefinitionVersion) {
	for _, ours := range d.Spec.Versions {
		for _, theirs := range installed {
			if theirs.Name == ours.Name && theirs.Schema != nil {
				addMissing(ours.Schema.OpenAPIV3Schema, theirs.Schema.OpenAPIV3Schema)
			}
		}
	}
}

// addMissing gives our schema the properties that only theirs has, at every depth. Where theirs keeps any field, so does ours.
func addMissing(ours, theirs *apiextensionsv1.JSONSchemaProps) {
	switch {
	case ours == nil, theirs == nil, ours.Type != theirs.Type:
	case ours.Items != nil && theirs.Items != nil:
		addMissing(ours.Items.Schema, theirs.Items.Schema)
	case ours.AdditionalProperties != nil:
		if theirs.AdditionalProperties != nil {
			addMissing(ours.AdditionalProperties.Schema, theirs.AdditionalProperties.Schema)
		}
	case ours.Type == "object":
		merged := map[string]apiextensionsv1.JSONSchemaProps{}
		maps.Copy(merged, theirs.Properties)
		for name, own := range ours.Properties {
			other, isShared := merged[name]
			if isShared {
				addMissing(&own, &other)
			}
			merged[name] = own
		}
		ours.Properties = merged
		ours.XPreserveUnknownFields = cmp.Or(ours.XPreserveUnknownFields, theirs.XPreserveUnknownFields)
	}
}
