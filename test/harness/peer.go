package harness

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/client-go/util/cert"

	"github.com/moorline/moorline/internal/sandbox"
	"github.com/moorline/moorline/internal/sandbox/process"
)

// Peer is the name of the AWS Load Balancer Controller in the call log.
const Peer = "lbc"

// StartPeer runs the AWS Load Balancer Controller at path until it is ready. It listens on every interface, and
// no flag changes that, so it is refused anywhere but in a network namespace that has only loopback.
func (w *World) StartPeer(path string, flags ...string) *process.Process {
	w.t.Helper()
	interfaces, err := net.Interfaces()
	w.Must(err)
	for _, i := range interfaces {
		if i.Flags&net.FlagLoopback == 0 && i.Flags&net.FlagUp != 0 {
			w.t.Fatalf("the interface %s is up; use make peer or make bench, which leave only loopback", i.Name)
		}
	}
	certificate, key, err := cert.GenerateSelfSignedCertKey("localhost", nil, nil)
	w.Must(err)
	w.Must(os.WriteFile(filepath.Join(w.dir, "tls.crt"), certificate, 0o600))
	w.Must(os.WriteFile(filepath.Join(w.dir, "tls.key"), key, 0o600))
	var endpoints []string
	for _, service := range []string{"EC2", "Elastic Load Balancing v2", "ACM", "WAFV2", "WAF Regional", "Shield", "STS", "Resource Groups Tagging API"} {
		endpoints = append(endpoints, service+"="+w.Endpoint)
	}
	health := w.FreeAddr()
	_, webhookPort, _ := strings.Cut(w.FreeAddr(), ":")
	peer, err := process.Start(filepath.Join(w.dir, Peer+".log"), w.Env(Peer), path, append([]string{
		"--cluster-name=" + sandbox.ClusterName, "--aws-region=" + w.Fixture.Region, "--aws-vpc-id=" + w.Fixture.VPCID, "--aws-api-endpoints=" + strings.Join(endpoints, ","),
		"--kubeconfig=" + w.Cluster.Kubeconfig, "--leader-election-namespace=kube-system", "--webhook-cert-dir=" + w.dir, "--webhook-bind-port=" + webhookPort,
		"--metrics-bind-addr=0", "--health-probe-bind-addr=" + health,
	}, flags...)...)
	w.Must(err)
	w.t.Cleanup(func() {
		if peer.Kill(); w.t.Failed() {
			w.t.Logf("the end of the peer's log:\n%s", peer.Tail(reportLines))
		}
	})
	ctx, cancel := context.WithTimeout(w.Ctx, Timeout)
	defer cancel()
	w.Must(peer.Await(ctx, process.Listening(health)))
	return peer
}
