package harness

import (
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

// Ingress returns an internet-facing Ingress with ip targets. Each part is one of
//
//	"/path>service"       a prefix path to port 80 of a Service
//	"host/path>service"   the same for one host
//	"key=value"           an annotation; a key without a slash is one of alb.ingress.kubernetes.io
//	"label:key=value"     a label
func Ingress(name string, parts ...string) string {
	const prefix = "alb.ingress.kubernetes.io/"
	ingress := networkingv1.Ingress{
		TypeMeta: metav1.TypeMeta{APIVersion: "networking.k8s.io/v1", Kind: "Ingress"},
		ObjectMeta: metav1.ObjectMeta{
			Name:        name,
			Annotations: map[string]string{prefix + "scheme": "internet-facing", prefix + "target-type": "ip"},
		},
		Spec: networkingv1.IngressSpec{IngressClassName: new("alb")},
	}
	for _, part := range parts {
		key, value, isPair := strings.Cut(part, "=")
		switch label, isLabel := strings.CutPrefix(key, "label:"); {
		case isLabel:
			metav1.SetMetaDataLabel(&ingress.ObjectMeta, label, value)
		case isPair && strings.Contains(key, "/"):
			ingress.Annotations[key] = value
		case isPair:
			ingress.Annotations[prefix+key] = value
		default:
			ingress.Spec.Rules = append(ingress.Spec.Rules, ingressRule(part))
		}
	}
	manifest, err := yaml.Marshal(ingress)
	if err != nil {
		panic(err)
	}
	return string(manifest)
}

func ingressRule(part string) networkingv1.IngressRule {
	where, service, _ := strings.Cut(part, ">")
	host, path, _ := strings.Cut(where, "/")
	return networkingv1.IngressRule{Host: host, IngressRuleValue: networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{
		Paths: []networkingv1.HTTPIngressPath{{
			Path: "/" + path, PathType: new(networkingv1.PathTypePrefix),
			Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: service, Port: networkingv1.ServiceBackendPort{Number: 80}}},
		}},
	}}}
}
