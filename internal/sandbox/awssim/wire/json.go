package wire

import (
	"encoding/json"
	"reflect"
	"time"
)

// JSON encodes an SDK struct as AWS's JSON protocols do: unset members are left out and times are epoch
// seconds. Requests need no counterpart, as encoding/json reads them into the SDK's structs.
func JSON(output any) []byte {
	body, err := json.Marshal(document(reflect.ValueOf(output)))
	if err != nil {
		panic(err) // document returns nothing that cannot be marshalled
	}
	return body
}

func document(v reflect.Value) any {
	switch v.Kind() {
	case reflect.Invalid:
		return nil
	case reflect.Pointer, reflect.Interface:
		return document(v.Elem())
	case reflect.Struct:
		if t, ok := reflect.TypeAssert[time.Time](v); ok {
			return float64(t.UnixMilli()) / 1000
		}
		if text, ok := reflect.TypeAssert[interface{ MarshalText() ([]byte, error) }](v); ok {
			return text
		}
		object := map[string]any{}
		for field, value := range members(v) {
			if !absent(value) {
				object[field.Name] = document(value)
			}
		}
		return object
	case reflect.Map:
		object := map[string]any{}
		for key, value := range v.Seq2() {
			object[key.String()] = document(value)
		}
		return object
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			return v.Bytes()
		}
		list := make([]any, v.Len())
		for i := range list {
			list[i] = document(v.Index(i))
		}
		return list
	default:
		return v.Interface()
	}
}
