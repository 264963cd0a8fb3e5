package webhook

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

const servicePath = "/mutate-v1-service"

// serviceWebhook fails closed, since a class cannot be added later and the cloud provider would build a
// load balancer of its own. The API server therefore calls it only for the Services that it would change.
func serviceWebhook(class string) admissionv1.MutatingWebhook {
	hook := newWebhook("service.moorline.dev", "services", admissionv1.Fail, admissionv1.Create, admissionv1.Update)
	hook.MatchConditions = []admissionv1.MatchCondition{
		{Name: "load-balancer-without-class", Expression: `has(object.spec.type) && object.spec.type == "LoadBalancer" && !has(object.spec.loadBalancerClass)`},
		// Replacing a Service with the manifest it was made from drops the class, which is immutable.
		{Name: "new-or-dropping-ours", Expression: fmt.Sprintf(`oldObject == null || (has(oldObject.spec.loadBalancerClass) && oldObject.spec.loadBalancerClass == %q)`, class)},
	}
	return hook
}

func defaultClass(class string) admission.HandlerFunc {
	return func(_ context.Context, req admission.Request) admission.Response {
		var service corev1.Service
		if err := json.Unmarshal(req.Object.Raw, &service); err != nil {
			return admission.Errored(http.StatusBadRequest, err)
		}
		if service.Spec.Type != corev1.ServiceTypeLoadBalancer || service.Spec.LoadBalancerClass != nil {
			return admission.Allowed("")
		}
		return admission.Patched("", jsonpatch.NewOperation("add", "/spec/loadBalancerClass", class))
	}
}
