package conformance

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"testing"
	"time"

	"golang.org/x/net/websocket"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	suitegrpc "sigs.k8s.io/gateway-api/conformance/utils/grpc"
	"sigs.k8s.io/gateway-api/conformance/utils/roundtripper"

	"github.com/moorline/moorline/internal/sandbox/traffic"
)

// resolveNothing makes a test that dials a load balancer by itself fail before anything is sent.
func resolveNothing() {
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("only the sandbox's proxy resolves names")
	}}
}

// proxy is the URL of the sandbox's proxy, as each of the suite's clients.
type proxy string

func (p proxy) dialContext(ctx context.Context, _, address string) (net.Conn, error) {
	return traffic.Dial(ctx, string(p), address, netip.Addr{})
}

func (p proxy) Dial(url, protocol, origin string) (*websocket.Conn, error) {
	config, err := websocket.NewConfig(url, origin)
	if err != nil {
		return nil, err
	}
	if protocol != "" {
		config.Protocol = []string{protocol}
	}
	conn, err := p.dialContext(context.Background(), "tcp", config.Location.Host)
	if err != nil {
		return nil, err
	}
	socket, err := websocket.NewClient(config, conn)
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return socket, nil
}

func (p proxy) SendRPC(t *testing.T, address string, expected suitegrpc.ExpectedResponse, timeout time.Duration) (*suitegrpc.Response, error) {
	t.Helper()
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) { return p.dialContext(ctx, "tcp", address) }),
	}
	if m := expected.RequestMetadata; m != nil && m.Authority != "" {
		options = append(options, grpc.WithAuthority(m.Authority))
	}
	conn, err := grpc.NewClient("passthrough:///"+address, options...)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return (&suitegrpc.DefaultClient{Conn: conn}).SendRPC(t, address, expected, timeout)
}

func (proxy) Close() {}

// http1Only refuses the requests for which the suite's round tripper would not use its dialer.
type http1Only struct{ roundtripper.RoundTripper }

func (r http1Only) CaptureRoundTrip(request roundtripper.Request) (*roundtripper.CapturedRequest, *roundtripper.CapturedResponse, error) {
	if request.Protocol == roundtripper.H2Protocol || request.Protocol == roundtripper.H2CPriorKnowledgeProtocol {
		return nil, nil, fmt.Errorf("%s would not go through the proxy", request.Protocol)
	}
	return r.RoundTripper.CaptureRoundTrip(request)
}
