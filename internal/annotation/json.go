package annotation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/tidwall/jsonc"
)

// document is JSON with field names in any letter case and with trailing commas.
// Manifests in use carry fields that were always dropped, so an unknown one is
// only remarked on. check validates the value and puts it in its clean spelling.
func document[T any](check func(*T) error) syntax[T] {
	clean := func(raw string) []byte { return jsonc.ToJSON([]byte(bare(raw))) }
	return syntax[T]{
		name: "JSON",
		parse: func(raw string) (T, error) {
			var value T
			if err := json.Unmarshal(clean(raw), &value); err != nil {
				return value, explainJSON(raw, err)
			}
			err := check(&value)
			return value, err
		},
		lint: func(raw string) string {
			strict := json.NewDecoder(bytes.NewReader(clean(raw)))
			strict.DisallowUnknownFields()
			if err := strict.Decode(new(T)); err != nil {
				return "has an " + strings.TrimPrefix(err.Error(), "json: ") + ", which is ignored"
			}
			return ""
		},
	}
}

// documents is a JSON list.
func documents[T any](check func(*T) error) syntax[[]T] {
	s := document(func(items *[]T) error { return checkEach("item", *items, check) })
	s.name = "JSON list"
	return s
}

func checkEach[T any](what string, items []T, check func(*T) error) error {
	for i := range items {
		if err := check(&items[i]); err != nil {
			return fmt.Errorf("%s %d: %w", what, i+1, err)
		}
	}
	return nil
}

// explainJSON keeps Go's type names out of the message.
func explainJSON(raw string, err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return fmt.Errorf("%.200q is not valid JSON: %w", raw, err)
	}
	wanted := map[reflect.Kind]string{
		reflect.Slice: "a list in [ ]", reflect.Struct: "an object in { }", reflect.Map: "an object in { }",
		reflect.String: "text in quotes", reflect.Bool: "true or false", reflect.Int32: "a whole number",
	}[mismatch.Type.Kind()]
	return fmt.Errorf("%s is a JSON %s but must be %s", cmp.Or(mismatch.Field, "the value"), mismatch.Value, wanted)
}

// Scalar is JSON text that may also be written as a number, as ports and status
// codes often are.
type Scalar string

// UnmarshalJSON implements json.Unmarshaler.
func (s *Scalar) UnmarshalJSON(data []byte) error {
	if data[0] >= '0' && data[0] <= '9' {
		*s = Scalar(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

// choose replaces *value by its spelling in choices.
func choose[S ~string](field string, value *S, choices ...string) error {
	chosen, err := oneOf(choices...).parse(string(*value))
	if err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	*value = S(chosen)
	return nil
}

// require names the fields that are empty.
func require(fields map[string]string) error {
	var missing []string
	for _, name := range sortedKeys(fields) {
		if fields[name] == "" {
			missing = append(missing, name)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("needs %s", strings.Join(missing, ", "))
	}
	return nil
}
