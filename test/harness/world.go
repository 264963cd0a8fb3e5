// Package harness gives each end-to-end test a world of its own: a real control plane, emptied after its last
// use, a fresh simulated AWS, and controllers that are separate processes.
//
//	func TestIngressIsServed(t *testing.T) {
//		w := harness.New(t)
//		w.StartController()
//		w.Apply(harness.App("web", 2), ingress)
//		w.AwaitStatus("http://"+w.AwaitAddress("ingress/web"), "", 200)
//	}
//
// Methods fail the test themselves. So does a controller that ends without the test having stopped or killed it. A
// failed test prints the controllers' logs, the warnings and the AWS calls.
package harness

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	elbv2 "github.com/moorline/moorline/api/elbv2/v1beta1"
	configv1 "github.com/moorline/moorline/api/gateway/v1"
	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/moto"
	"github.com/moorline/moorline/internal/sandbox/traffic"
)

// ByHand is the caller, in the call log, of a world's own SDK clients.
const ByHand = "by-hand"

// schemes lists the types that World.Kube knows. Get and Await need no entry here.
var schemes = runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, elbv2.AddToScheme, configv1.AddToScheme, moorlinev1.AddToScheme, gatewayv1.Install)

// World is one test's cluster and AWS account.
type World struct {
	*sandbox.Sandbox
	Ctx  context.Context
	Kube client.WithWatch
	// The SDK clients make changes by hand. For another service, use AWSConfig(ByHand).
	ELB *elb.Client
	EC2 *ec2.Client
	WAF *wafv2.Client
	// HTTP reaches the simulated load balancers, trusts the simulated ACM and follows no redirect.
	HTTP *http.Client
	// Resources is nil until [World.ServeResources].
	Resources *moto.Services

	t           testing.TB
	dir         string
	plane       *plane
	controllers []*Controller
	losses      *losses
	restarted   bool
	// peerWebhooks leads to the LBC that was started last.
	peerWebhooks admissionv1.WebhookClientConfig
}

// New marks the test as parallel and returns a world with the simulator, whose settings tune may change.
// No controller runs yet.
func New(t testing.TB, tune ...func(*awssim.Settings)) *World {
	t.Helper()
	return newSimulated(t, false, tune)
}

// NewWithGateways is New with the Gateway API's CRDs, which another world may or may not have.
func NewWithGateways(t testing.TB, tune ...func(*awssim.Settings)) *World {
	t.Helper()
	return newSimulated(t, true, tune)
}

// NewWithResources is New with the services of ACK's kinds too. One moto serves them to all worlds, which
// share nothing but the names of buckets. Snapshots leave them out.
func NewWithResources(t testing.TB, tune ...func(*awssim.Settings)) *World {
	t.Helper()
	w := New(t, tune...)
	w.ServeResources()
	return w
}

// ServeResources adds to a world what NewWithResources has.
func (w *World) ServeResources() {
	w.t.Helper()
	server, err := sharedMoto()
	w.Must(err)
	w.Resources = server.Serve(w.Sim)
}

func newSimulated(t testing.TB, gateways bool, tune []func(*awssim.Settings)) *World {
	t.Helper()
	settings := awssim.Settings{Delays: awssim.ScaledDelays(20 * time.Millisecond), PatientCaller: ByHand}
	for _, change := range tune {
		change(&settings)
	}
	w, p := newWorld(t, gateways)
	w.enter(sandbox.Start(w.Ctx, p.Cluster, settings))
	w.HTTP = &http.Client{
		Timeout:       Timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext: func(ctx context.Context, _, address string) (net.Conn, error) {
				client, _ := ctx.Value(clientKey{}).(netip.Addr)
				return traffic.Dial(ctx, w.Proxy, address, client)
			},
			TLSClientConfig:   &tls.Config{RootCAs: w.Sim.RootCAs()},
			DisableKeepAlives: true,
		},
	}
	return w
}

// AddCluster returns a world with another cluster, which has the Gateway API, in this one's account and VPC. Its
// controllers need a Name and a --cluster-name of their own.
func (w *World) AddCluster() *World {
	w.t.Helper()
	p, err := lease(w.Ctx, true)
	w.Must(err)
	w.t.Cleanup(func() { release(p) })
	other := &World{t: w.t, Ctx: w.Ctx, dir: w.t.TempDir(), plane: p, HTTP: w.HTTP, losses: &losses{}}
	other.enter(w.Sandbox.AddCluster(w.Ctx, p.Cluster))
	return other
}

// NewOnMoto is New with an independent emulator for AWS: a fresh moto, or the empty one at the URL in
// $MOORLINE_TEST_AWS_ENDPOINT. The world has no Sim and no traffic.
func NewOnMoto(t testing.TB) *World {
	t.Helper()
	w, p := newWorld(t, false)
	endpoint := os.Getenv("MOORLINE_TEST_AWS_ENDPOINT")
	if endpoint == "" {
		endpoint = w.startMoto()
	}
	w.enter(sandbox.StartOn(w.Ctx, p.Cluster, endpoint))
	return w
}

func newWorld(t testing.TB, gateways bool) (*World, *plane) {
	t.Helper()
	test, ok := t.(*testing.T)
	if ok {
		test.Parallel()
	}
	w := &World{t: t, Ctx: t.Context(), dir: t.TempDir(), losses: &losses{}}
	p, err := lease(w.Ctx, gateways)
	w.Must(err)
	w.plane = p
	t.Cleanup(func() { release(p) })
	return w, p
}

func (w *World) startMoto() string {
	w.t.Helper()
	server, err := moto.Start(w.Ctx, filepath.Join(w.dir, "moto.log"))
	w.Must(err)
	w.t.Cleanup(server.Stop)
	return server.URL
}

func (w *World) enter(s *sandbox.Sandbox, err error) {
	w.t.Helper()
	w.Must(err)
	w.Sandbox = s
	w.t.Cleanup(w.close)
	scheme := runtime.NewScheme()
	w.Must(schemes.AddToScheme(scheme))
	w.Kube, err = client.NewWithWatch(s.Cluster.Config, client.Options{Scheme: scheme})
	w.Must(err)
	config := s.AWSConfig(ByHand)
	w.ELB, w.EC2, w.WAF = elb.NewFromConfig(config), ec2.NewFromConfig(config), wafv2.NewFromConfig(config)
	w.Apply("apiVersion: v1\nkind: Namespace\nmetadata: {name: " + Namespace + "}")
}

// With returns the same world for use in a subtest, so that its methods fail that test and not the parent.
// Controllers are started on the parent's.
func (w *World) With(t testing.TB) *World {
	sub := *w
	sub.t = t
	return &sub
}

// T returns the test that the world's methods fail.
func (w *World) T() testing.TB { return w.t }

// RestartAPIServer kills the API server and waits until a new one is ready.
func (w *World) RestartAPIServer() {
	w.restarted = true
	w.Cluster.StopAPIServer()
	w.Must(w.Cluster.StartAPIServer(w.Ctx))
}

// Spoil keeps the control plane from being used again, for a test that changes what it started with.
func (w *World) Spoil() { w.plane.spoilt = true }

func (w *World) close() {
	for _, c := range w.controllers {
		c.close()
		for _, death := range c.life.unexpectedEnds() {
			w.t.Errorf("%s %s", c.Name, death)
		}
	}
	w.expectNoRefusals()
	if w.t.Failed() {
		w.report()
	}
	w.Stop()
}

const reportLines = 60

func (w *World) report() {
	for _, c := range w.controllers {
		if c.process != nil {
			w.t.Logf("the end of %s's log:\n%s", c.Name, c.process.Tail(reportLines))
		}
	}
	var lines []string
	var events corev1.EventList
	if w.Kube != nil && w.Kube.List(context.Background(), &events, client.MatchingFields{"type": corev1.EventTypeWarning}) == nil {
		for _, e := range events.Items {
			lines = append(lines, fmt.Sprintf("%s %s: %s: %s", e.InvolvedObject.Kind, e.InvolvedObject.Name, e.Reason, e.Message))
		}
		w.logLast("warnings", lines)
	}
	if w.Sim != nil {
		lines = nil
		for _, call := range w.Sim.Calls(awssim.Filter{Where: func(c awssim.Call) bool { return c.Write || c.ErrorCode != "" }}) {
			lines = append(lines, fmt.Sprintf("%.400s", call))
		}
		w.logLast("AWS writes and failed calls", lines)
	}
}

func (w *World) logLast(what string, lines []string) {
	w.t.Logf("the last of %d %s:\n%s", len(lines), what, strings.Join(lines[max(0, len(lines)-reportLines):], "\n"))
}
