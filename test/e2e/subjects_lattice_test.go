package e2e

import (
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/vpclattice"

	"github.com/moorline/moorline/test/harness"
)

var latticeSubjects = []subject{
	{
		source: "lattice-route", ref: "httproute/rooms",
		setting:  networkWithGateway("hotel") + "\n---\n" + inShard(policyOn("VpcAssociationPolicy", "hotel", "Gateway/hotel", "")),
		versions: [2]string{routeVersion("/old", "web"), routeVersion("/new", "api")},
		steady: func(w *harness.World) string {
			return "http://" + w.AwaitStack(stackOf("httproute/rooms"), "Ready").Status.Address + "/steady"
		},
	},
	{
		source: "lattice-network", ref: "servicenetwork/inn",
		versions: [2]string{inShard(serviceNetwork("inn", "tags: old=yes")), inShard(serviceNetwork("inn", "tags: new=yes"))},
	},
	{
		source: "lattice-policy", ref: "iamauthpolicy/lodge", setting: networkWithGateway("lodge"), auxiliary: true,
		versions: [2]string{
			inShard(policyOn("IAMAuthPolicy", "lodge", "Gateway/lodge", allowAll)),
			inShard(policyOn("IAMAuthPolicy", "lodge", "Gateway/lodge", allowRole)),
		},
	},
	{
		source: "lattice-export", ref: "serviceexport/web",
		versions: [2]string{
			inShard(serviceExport("web", "exportedPorts: [{port: 80, routeType: HTTP}]", "tags: old=yes")),
			inShard(serviceExport("web", "exportedPorts: [{port: 80, routeType: HTTP}, {port: 80, routeType: GRPC}]", "tags: new=yes")),
		},
	},
	{
		source: "lattice-binding", ref: "latticetargetgroupbinding/bound",
		byHand: func(w *trial) {
			w.latticeGroup = mesh{w.World, w.t, vpclattice.NewFromConfig(w.AWSConfig(harness.ByHand))}.groupByHand("bound", "HTTP", nil)
		},
		versions: [2]string{latticeBindingVersion("web"), latticeBindingVersion("api")},
	},
}

// inShard gives a manifest the label shard: a.
func inShard(manifest string) string {
	return strings.Replace(manifest, "metadata: {", "metadata: {labels: {shard: a}, ", 1)
}

func networkWithGateway(name string) string {
	return strings.Join([]string{inShard(latticeClass), inShard(serviceNetwork(name)), inShard(latticeGateway(name, ""))}, "\n---\n")
}

func routeVersion(path, service string) string {
	return inShard(gatewayObject("HTTPRoute", "rooms", fmt.Sprintf("parentRefs: [{name: hotel}], rules: [%s, %s]", pathTo("/steady", "web"), pathTo(path, service))))
}

func latticeBindingVersion(service string) string {
	return inShard(object("moorline.dev/v1alpha1", "LatticeTargetGroupBinding", "bound", `targetGroupARN: "LATTICE_GROUP", serviceRef: {name: `+service+"}", nil))
}
