package conformance

var albSkips = []string{
	// An ALB cannot change a request's headers, which the two tests of rewrites also ask for.
	"HTTPRouteRequestHeaderModifier", "HTTPRouteRewriteHost", "HTTPRouteRewritePath",
	// An ALB compares query parameters without regard to case.
	"HTTPRouteQueryParamMatching",
	// An ALB cannot redirect from HTTPS to HTTP.
	"HTTPRouteRedirectPortAndScheme",
	// It looks for a Pod, Service or ServiceAccount that runs the Gateway, and a load balancer has none.
	"GatewayInfrastructureMetadata",
	// These send gRPC in the clear, and an ALB takes it only over TLS.
	"GRPCExactMethodMatching", "GRPCRouteHeaderMatching", "GRPCRouteListenerHostnameMatching", "GRPCRouteWeight",
}

var nlbSkips = []string{
	"GatewayInfrastructureMetadata",
	// An NLB cannot route by server name.
	"TLSRouteHostnameIntersection",
	// These dial the load balancer's name by themselves, with no way to go through the proxy.
	"TLSRouteSimpleSameNamespace", "TLSRouteTerminateSimpleSameNamespace", "TLSRouteInvalidBackendRefNonexistent", "TLSRouteInvalidBackendRefUnknownKind",
	// It is for implementations that cannot end TLS, and would otherwise count as passed.
	"TLSRouteListenerTerminateNotSupported",
}
