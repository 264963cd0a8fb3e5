package simtest

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/moorline/moorline/internal/sandbox/awssim"
)

// closedEarly is the SDK's request body as net/http finds it when the reply comes before its last look.
type closedEarly struct{ io.ReadCloser }

func (closedEarly) WriteTo(io.Writer) (int64, error) { return 0, io.EOF }

func TestBodyThatTheSDKHasClosedKeepsTheConnection(t *testing.T) {
	config := Start(t, awssim.Settings{}).Config("user")
	request := Must(http.NewRequestWithContext(t.Context(), http.MethodPost, *config.BaseEndpoint, strings.NewReader("sent")))
	request.Body = closedEarly{request.Body}
	response, err := config.HTTPClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
}
