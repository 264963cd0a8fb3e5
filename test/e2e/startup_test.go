package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/moorline/moorline/test/harness"
)

// startBare runs the controller with no flag that says where it is, until it has found out or given up.
func startBare(t *testing.T, w *harness.World, env []string) string {
	t.Helper()
	moorline, err := harness.Binary()
	w.Must(err)
	// A bad listener ends the run just after the settings have been logged.
	cmd := exec.CommandContext(w.Ctx, moorline, "run", "--kubeconfig="+w.Cluster.Kubeconfig,
		"--metrics-bind-addr=127.0.0.1:none", "--health-probe-bind-addr=0", "--webhook-bind-addr=0")
	cmd.Env = append(w.Env("bare"), append([]string{"AWS_REGION=", "AWS_DEFAULT_REGION="}, env...)...)
	out, _ := cmd.CombinedOutput()
	return string(out)
}

func TestSettingsAreDiscoveredOrAllNamedAsMissing(t *testing.T) {
	w := harness.New(t)
	expect := func(out string, words ...string) {
		t.Helper()
		for _, word := range words {
			if !strings.Contains(out, word) {
				t.Errorf("want %s in:\n%s", word, out)
			}
		}
	}
	expect(startBare(t, w, nil), "--cluster-name", "--aws-region", "--aws-vpc-id")

	metadata := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		rw.Header().Set("X-Aws-Ec2-Metadata-Token-Ttl-Seconds", "300")
		fmt.Fprint(rw, map[string]string{
			"/latest/api/token":                  "token",
			"/latest/meta-data/placement/region": w.Fixture.Region,
			"/latest/meta-data/mac":              "0e:00:00:00:00:01",
			"/latest/meta-data/network/interfaces/macs/0e:00:00:00:00:01/vpc-id": w.Fixture.VPCID,
		}[r.URL.Path])
	}))
	defer metadata.Close()
	found := []string{`"cluster":"demo"`, `"region":"` + w.Fixture.Region, `"vpc":"` + w.Fixture.VPCID, `"account":"` + w.Fixture.AccountID}
	expect(startBare(t, w, []string{"AWS_EC2_METADATA_DISABLED=false", "AWS_EC2_METADATA_SERVICE_ENDPOINT=" + metadata.URL, "CLUSTER_NAME=demo"}), found...)
	// Without the metadata service, the node's name leads to its instance.
	expect(startBare(t, w, []string{"REGION=" + w.Fixture.Region, "CLUSTER_NAME=demo", "CLUSTER_VPC_ID=", "NODENAME=" + w.Fixture.Nodes[0].InstanceID}), found...)

	expect(w.Moorline("", "run", "--feature-gates=EnableTCPUDPListner=true").Stderr, "EnableTCPUDPListener")
	expect(w.Moorline("", "run", "--sources=ingress,latice", "--ingress-max-concurrent-reconciles=9").Stderr, "nearest is lattice", "has no effect")
	expect(w.Moorline("", "run", "--leader-election-id=aws-load-balancer-controller-leader").Stderr, "--leader-election-id")
}

func TestMalformedStartUpSettingsAreNamedTogether(t *testing.T) {
	w := harness.New(t)
	result := w.Moorline("", "run", "--shard=3/3", "--watch-selectors=tier in (a", "--watch-namespace=Shop")
	for _, want := range []string{`--shard: "3/3"`, `--watch-selectors: "tier in (a"`, `--watch-namespace: "Shop"`} {
		if result.Code != 1 || !strings.Contains(result.Stderr, want) {
			t.Errorf("want status 1 and a message with %s, got %+v", want, result)
		}
	}
	if result := w.Moorline("", "run", "--sync-peroid=1m"); result.Code != 1 || !strings.Contains(result.Stderr, "nearest is --sync-period") {
		t.Errorf("an unknown flag gave %+v", result)
	}
}
