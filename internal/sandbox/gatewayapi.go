package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/gateway-api/pkg/consts"
	"sigs.k8s.io/yaml"

	"github.com/moorline/moorline/internal/sandbox/cluster"
)

const gatewayModule = "sigs.k8s.io/gateway-api@" + consts.BundleVersion

// gatewayResources are those of the Gateway API that Moorline reads.
var gatewayResources = []string{
	"gatewayclasses", "gateways", "listenersets", "referencegrants", "httproutes", "grpcroutes", "tlsroutes", "tcproutes", "udproutes",
}

// InstallGatewayAPI applies the Gateway API's CRDs, which takes about as long as starting the cluster.
func InstallGatewayAPI(ctx context.Context, c *cluster.Cluster) error {
	crds, err := gatewayCRDs(ctx)
	if err != nil {
		return err
	}
	return c.Apply(ctx, "", crds)
}

// gatewayCRDs returns the standard channel's definitions. They are in the Go module that this program was built
// with, but no package embeds them, so the go command is asked where that is.
func gatewayCRDs(ctx context.Context) (string, error) {
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", gatewayModule)
	// Outside any module, the command changes no go.mod.
	cmd.Dir, cmd.Env = os.TempDir(), append(os.Environ(), "GOWORK=off")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("finding the Gateway API's CRDs with `%s`: %w\n%s", cmd, err, out)
	}
	var module struct{ Dir string }
	if err := json.Unmarshal(out, &module); err != nil {
		return "", err
	}
	var stream strings.Builder
	for _, resource := range gatewayResources {
		text, err := os.ReadFile(filepath.Join(module.Dir, "config", "crd", "standard", "gateway.networking.k8s.io_"+resource+".yaml"))
		if err != nil {
			return "", err
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &crd); err != nil {
			return "", err
		}
		// The API server compiles the validation rules of each version, served or not.
		crd.Spec.Versions = slices.DeleteFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return !v.Served })
		if text, err = json.Marshal(crd); err != nil {
			return "", err
		}
		fmt.Fprintf(&stream, "\n---\n%s\n", text)
	}
	return stream.String(), nil
}
