package moto

// This file translates between Smithy's RPC v2 CBOR, which the SDK speaks to CloudWatch, and the JSON that moto takes.

import (
	"encoding/json"
	"math"
	"net/http"
	"path"
	"regexp"

	"github.com/fxamacker/cbor/v2"

	"github.com/moorline/moorline/internal/sandbox/awssim"
)

type cborProtocol struct{}

// operation reads a path of the form /service/{service}/operation/{operation}.
func (cborProtocol) operation(r *http.Request, _ []byte) string {
	if r.Header.Get("Smithy-Protocol") == "" {
		return ""
	}
	return path.Base(r.URL.Path)
}

func (cborProtocol) refuse(call *awssim.Call, err awssim.Error) awssim.Reply {
	return replyInCBOR(jsonProtocol{}.refuse(call, err))
}

// inCBOR serves a call with a function that takes and returns JSON.
func inCBOR(serve func(*exchange) (awssim.Reply, error)) func(*exchange) (awssim.Reply, error) {
	return func(x *exchange) (awssim.Reply, error) {
		if err := cbor.Wellformed(x.body); err != nil {
			return awssim.Reply{}, refusal("SerializationException", err.Error())
		}
		r := x.request.Clone(x.request.Context())
		r.Header.Set("X-Amz-Target", path.Base(path.Dir(path.Dir(r.URL.Path)))+"."+x.call.Operation)
		r.Header.Set("Content-Type", jsonType)
		r.Header.Del("Smithy-Protocol")
		r.Header.Del("Accept")
		r.URL.Path, r.URL.RawPath = "/", ""
		x.request, x.body = r, cborAsJSON(x.body)
		x.call.Input = string(x.body)
		reply, err := serve(x)
		return replyInCBOR(reply), err
	}
}

func replyInCBOR(reply awssim.Reply) awssim.Reply {
	header := http.Header{"Content-Type": {"application/cbor"}, "Smithy-Protocol": {"rpc-v2-cbor"}}
	code := reply.Header.Get("X-Amzn-Query-Error")
	if code != "" {
		header.Set("X-Amzn-Query-Error", code)
	}
	reply.Header, reply.Body = header, jsonAsCBOR("", encode(object{}.with(decode[object](reply.Body))))
	return reply
}

// The first three bits of a CBOR value give its type.
const (
	cborArray = 4
	cborMap   = 5
	cborTag   = 6
)

func cborAsJSON(value cbor.RawMessage) json.RawMessage {
	switch value[0] >> 5 {
	case cborMap:
		members := object{}
		for name, member := range decodeCBOR[map[string]cbor.RawMessage](value) {
			members[name] = cborAsJSON(member)
		}
		return encode(members)
	case cborArray:
		items := []json.RawMessage{}
		for _, item := range decodeCBOR[[]cbor.RawMessage](value) {
			items = append(items, cborAsJSON(item))
		}
		return encode(items)
	case cborTag:
		return cborAsJSON(decodeCBOR[cbor.RawTag](value).Content)
	}
	return encode(decodeCBOR[any](value))
}

// timeMember matches the members that are times, which JSON has as plain numbers and CBOR marks with a tag.
var timeMember = regexp.MustCompile(`(Timestamp|Date|LastModified)$`)

func jsonAsCBOR(name string, text json.RawMessage) cbor.RawMessage {
	switch text[0] {
	case '{':
		members := map[string]cbor.RawMessage{}
		for name, member := range decode[object](text) {
			if string(member) != "null" {
				members[name] = jsonAsCBOR(name, member)
			}
		}
		return encodeCBOR(members)
	case '[':
		items := []cbor.RawMessage{}
		for _, item := range decode[[]json.RawMessage](text) {
			items = append(items, jsonAsCBOR(name, item))
		}
		return encodeCBOR(items)
	case '"':
		return encodeCBOR(decode[string](text))
	case 't', 'f':
		return encodeCBOR(text[0] == 't')
	}
	number := decode[float64](text)
	switch {
	case timeMember.MatchString(name):
		return encodeCBOR(cbor.Tag{Number: 1, Content: number})
	case name == "Threshold", number < 0, number != math.Trunc(number):
		return encodeCBOR(number)
	}
	return encodeCBOR(uint64(number))
}

func encodeCBOR[T any](value T) cbor.RawMessage {
	data, _ := cbor.Marshal(value)
	return data
}

// decodeCBOR returns the zero value for data that has another shape.
func decodeCBOR[T any](data cbor.RawMessage) (value T) {
	_ = cbor.Unmarshal(data, &value)
	return value
}
