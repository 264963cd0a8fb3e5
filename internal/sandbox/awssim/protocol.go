package awssim

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/moorline/moorline/internal/sandbox/awssim/wire"
)

// A protocol is the envelope around a service's inputs, outputs and errors.
type protocol interface {
	// open returns the operation that a request names and a function that fills its input.
	open(r *http.Request, body []byte) (operation string, decode func(input any) error)
	success(call *Call, output any) Reply
	failure(call *Call, err Error) Reply
}

func newReply(err Error, contentType string, body []byte) Reply {
	status := http.StatusOK
	if err.Code != "" {
		status = cmp.Or(err.Status, http.StatusBadRequest)
	}
	return Reply{Status: status, Header: http.Header{"Content-Type": {contentType}}, Body: body, ErrorCode: err.Code}
}

func openForm(dialect wire.Dialect, body []byte) (string, func(any) error) {
	form, err := url.ParseQuery(string(body))
	return form.Get("Action"), func(input any) error { return cmp.Or(err, dialect.Decode(form, input)) }
}

func errorXML(err Error) []byte {
	return wire.Query.Encode(struct{ Code, Message string }{err.Code, err.Message})
}

type queryProtocol struct{}

func (queryProtocol) open(_ *http.Request, body []byte) (string, func(any) error) {
	return openForm(wire.Query, body)
}

func (queryProtocol) success(call *Call, output any) Reply {
	return newReply(Error{}, "text/xml", fmt.Appendf(nil,
		"<%[1]sResponse><%[1]sResult>%[2]s</%[1]sResult><ResponseMetadata><RequestId>%[3]s</RequestId></ResponseMetadata></%[1]sResponse>",
		call.Operation, wire.Query.Encode(output), call.RequestID))
}

func (queryProtocol) failure(call *Call, err Error) Reply {
	return newReply(err, "text/xml", fmt.Appendf(nil,
		"<ErrorResponse><Error><Type>Sender</Type>%s</Error><RequestId>%s</RequestId></ErrorResponse>", errorXML(err), call.RequestID))
}

type ec2Protocol struct{}

func (ec2Protocol) open(_ *http.Request, body []byte) (string, func(any) error) {
	return openForm(wire.EC2, body)
}

func (ec2Protocol) success(call *Call, output any) Reply {
	return newReply(Error{}, "text/xml", fmt.Appendf(nil,
		"<%[1]sResponse><requestId>%[2]s</requestId>%[3]s</%[1]sResponse>", call.Operation, call.RequestID, wire.EC2.Encode(output)))
}

func (ec2Protocol) failure(call *Call, err Error) Reply {
	return newReply(err, "text/xml", fmt.Appendf(nil,
		"<Response><Errors><Error>%s</Error></Errors><RequestID>%s</RequestID></Response>", errorXML(err), call.RequestID))
}

type jsonProtocol struct{}

const jsonContentType = "application/x-amz-json-1.1"

func (jsonProtocol) open(r *http.Request, body []byte) (string, func(any) error) {
	_, operation, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	return operation, func(input any) error { return json.Unmarshal(body, input) }
}

func (jsonProtocol) success(_ *Call, output any) Reply {
	return newReply(Error{}, jsonContentType, wire.JSON(output))
}

func (jsonProtocol) failure(_ *Call, err Error) Reply {
	return newReply(err, jsonContentType, wire.JSON(map[string]string{"__type": err.Code, "message": err.Message}))
}
