// Package wire is the server's half of AWS's query, EC2 query, JSON and REST-JSON protocols. It fills the SDK's own input
// structs from a request and writes its output structs as a reply, by reflection, so an operation needs no
// encoding code of its own. It imports only the standard library.
package wire

import (
	"iter"
	"reflect"
)

// members yields the fields of an SDK struct that are part of the API.
func members(v reflect.Value) iter.Seq2[reflect.StructField, reflect.Value] {
	return func(yield func(reflect.StructField, reflect.Value) bool) {
		for field, value := range v.Fields() {
			if field.IsExported() && field.Name != "ResultMetadata" && !yield(field, value) {
				return
			}
		}
	}
}

// absent reports whether a member is left off the wire. The SDK has no pointer for an enum, so "" is unset.
func absent(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.String:
		return v.IsZero()
	default:
		return false
	}
}
