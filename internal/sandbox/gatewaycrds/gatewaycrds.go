// Package gatewaycrds has the Gateway API's CRDs in two forms. The published ones are for the tests. They are in a Go
// module, but in no package of it, so only the go command can find them. An outline of them is for moorline-sandbox,
// which runs where there is no go command. It imports no other package of this module.
package gatewaycrds

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

//go:generate go run ./generate outline.yaml

// Outline is a stream of CRDs with the names, types and defaults of the published ones, and without their descriptions,
// patterns and validation rules.
//
//go:embed outline.yaml
var Outline string

const module = "sigs.k8s.io/gateway-api"

// resources are those of the Gateway API that Moorline reads.
var resources = []string{
	"gatewayclasses", "gateways", "listenersets", "referencegrants", "httproutes", "grpcroutes", "tlsroutes", "tcproutes", "udproutes",
}

// Published returns the standard channel's CRDs, of the version that go.mod names.
func Published(ctx context.Context) ([]apiextensionsv1.CustomResourceDefinition, error) {
	dir, err := moduleDir(ctx)
	if err != nil {
		return nil, err
	}
	var crds []apiextensionsv1.CustomResourceDefinition
	for _, resource := range resources {
		text, err := os.ReadFile(filepath.Join(dir, "config", "crd", "standard", "gateway.networking.k8s.io_"+resource+".yaml"))
		if err != nil {
			return nil, err
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &crd); err != nil {
			return nil, err
		}
		// The API server compiles the validation rules of each version, served or not.
		crd.Spec.Versions = slices.DeleteFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return !v.Served })
		crds = append(crds, crd)
	}
	return crds, nil
}

// moduleDir must run in Moorline's checkout. There go.sum vouches for a module that is already downloaded, whereas
// elsewhere the go command would ask the checksum database, which a test with only loopback cannot reach.
func moduleDir(ctx context.Context) (string, error) {
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", module)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("finding the Gateway API's CRDs with `%s`: %w\n%s", cmd, err, out)
	}
	var downloaded struct{ Dir string }
	err = json.Unmarshal(out, &downloaded)
	return downloaded.Dir, err
}

// Manifests returns CRDs as a stream of YAML documents.
func Manifests(crds []apiextensionsv1.CustomResourceDefinition) (string, error) {
	var stream strings.Builder
	for _, crd := range crds {
		text, err := yaml.Marshal(crd)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&stream, "---\n%s", text)
	}
	return stream.String(), nil
}
