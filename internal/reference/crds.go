package reference

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/moorline/moorline/internal/crds"
)

type (
	definition = crds.Definition
	schema     = apiextensionsv1.JSONSchemaProps
)

// CRDs returns the text of docs/crds.md: an index, and the fields of each kind.
func CRDs() (string, error) {
	definitions, err := readDefinitions()
	if err != nil {
		return "", err
	}
	links := map[string][]string{}
	for _, crd := range definitions {
		kind := crd.Spec.Names.Kind
		links[crd.Spec.Group] = append(links[crd.Spec.Group], fmt.Sprintf("[%s](#%s)", kind, strings.ToLower(kind)))
	}
	var page markdown
	page.table("API group", "Kinds")
	for _, group := range slices.Sorted(maps.Keys(links)) {
		page.row(code(group), strings.Join(links[group], ", "))
	}
	for _, crd := range definitions {
		writeKind(&page, crd)
	}
	return page.String(), nil
}

// readDefinitions leaves out the kinds of AWS's services. Their fields are those of the service's API, which AWS documents.
func readDefinitions() (definitions []definition, err error) {
	for _, resource := range crds.Resources() {
		if strings.HasSuffix(resource.Group, ".services.k8s.aws") {
			continue
		}
		crd, err := crds.Read(resource)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", resource, err)
		}
		definitions = append(definitions, *crd)
	}
	return definitions, nil
}

func writeKind(page *markdown, crd definition) {
	var stored schema
	var apiVersion, older string
	for _, version := range crd.Spec.Versions {
		if version.Storage {
			stored, apiVersion = *version.Schema.OpenAPIV3Schema, crd.Spec.Group+"/"+version.Name
		} else {
			older += " " + code(version.Name) + " is served too."
		}
	}
	scope := "cluster-scoped"
	if crd.Spec.Scope == apiextensionsv1.NamespaceScoped {
		scope = "namespaced"
	}
	page.block("## %s", crd.Spec.Names.Kind)
	page.block("%s, %s.%s", code(apiVersion), scope, older)
	page.block("%s", plain(stored.Description))
	page.table("Field", "Type", "Description")
	objects := objectsIn("", stored)
	// Objects that have the same fields list them once, at the one that is least deep.
	slices.SortStableFunc(objects, func(a, b object) int { return strings.Count(a.path, ".") - strings.Count(b.path, ".") })
	fieldTable{page, objects}.addFields("", stored)
}

// object is a field, or an item of a list, that has fields of its own.
type object struct {
	path   string
	fields map[string]schema
}

// fewFields is how many fields are easier to read again than to look up.
const fewFields = 3

// objectsIn returns the objects, at every depth, that have more than a few fields.
func objectsIn(prefix string, parent schema) (objects []object) {
	for _, name := range fieldNames(parent) {
		path, inner := itemOf(prefix+name, parent.Properties[name])
		if len(inner.Properties) > fewFields && wellKnownName(inner) == "" {
			objects = append(objects, object{path, inner.Properties})
		}
		objects = append(objects, objectsIn(path+".", inner)...)
	}
	return objects
}

// itemOf returns the item of a list, and any other field as it is.
func itemOf(path string, field schema) (string, schema) {
	if field.Items == nil {
		return path, field
	}
	return path + "[]", *field.Items.Schema
}

// fieldTable is the table of one kind.
type fieldTable struct {
	page    *markdown
	objects []object
}

// commonFields are those that every Kubernetes object has. They get no row.
var commonFields = []string{"apiVersion", "kind", "metadata"}

// addFields adds a row for each field of an object, at every depth.
func (t fieldTable) addFields(prefix string, parent schema) {
	for _, name := range fieldNames(parent) {
		if !slices.Contains(commonFields, prefix+name) {
			t.addField(prefix+name, parent.Properties[name], slices.Contains(parent.Required, name))
		}
	}
}

func (t fieldTable) addField(path string, field schema, isRequired bool) {
	traits := append([]string{typeOf(field)}, limitsOf(field)...)
	if isRequired {
		traits = append(traits, "**required**")
	}
	innerPath, inner := itemOf(path, field)
	description := plain(field.Description)
	first := slices.IndexFunc(t.objects, func(o object) bool { return reflect.DeepEqual(o.fields, inner.Properties) })
	isListedElsewhere := first >= 0 && t.objects[first].path != innerPath
	if isListedElsewhere {
		description += " It has the fields of " + code(t.objects[first].path) + "."
	}
	t.page.row(code(path), strings.Join(traits, "; "), description)
	if !isListedElsewhere && wellKnownName(inner) == "" {
		t.addFields(innerPath+".", inner)
	}
}

func fieldNames(parent schema) []string { return slices.Sorted(maps.Keys(parent.Properties)) }

// wellKnown names the types of Kubernetes that get one row each. A schema has no names of types, so their fields tell them.
var wellKnown = map[string]string{
	"lastTransitionTime message observedGeneration reason status type": "Condition",
	"matchExpressions matchLabels":                                     "LabelSelector",
	"claims limits requests":                                           "ResourceRequirements",
	"clientIP":                                                         "SessionAffinityConfig",
}

func wellKnownName(parent schema) string { return wellKnown[strings.Join(fieldNames(parent), " ")] }

func typeOf(field schema) string {
	switch {
	case wellKnownName(field) != "":
		return wellKnownName(field)
	case field.Items != nil:
		return "list of " + typeOf(*field.Items.Schema)
	case field.AdditionalProperties != nil:
		return "map of " + typeOf(*field.AdditionalProperties.Schema)
	case field.XIntOrString:
		return "integer or string"
	case field.Format == "date-time":
		return "time"
	}
	return field.Type
}

// limitsOf returns the choices and the range that the API server holds a field to.
func limitsOf(field schema) (limits []string) {
	var choices []string
	for _, choice := range field.Enum {
		choices = append(choices, strings.Trim(string(choice.Raw), `"`))
	}
	if len(choices) > 0 {
		limits = append(limits, "one of "+code(choices...))
	}
	if field.Minimum != nil && field.Maximum != nil {
		limits = append(limits, fmt.Sprintf("%.0f to %.0f", *field.Minimum, *field.Maximum))
	}
	return limits
}
