package convert

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/acm"
	"pgregory.net/rapid"

	"github.com/moorline/moorline/internal/aws/elbv2"
	"github.com/moorline/moorline/test/offline"
	"github.com/moorline/moorline/test/property"
)

const (
	issuingOn = "--feature-gates=EnableCertificateManagement=true"
	authority = "arn:aws:acm-pca:us-east-1:123456789012:certificate-authority/"
	asks      = "create-acm-cert: true"
)

func TestIssuedCertificateBecomesAListenerForEachHost(t *testing.T) {
	r := newRig(t, issuingOn, "--default-pca-arn="+authority+"usual")
	member := func(name, host string, annotations ...string) string {
		return ingressOf("shop/"+name, rules(host+"/>web"), append(annotations, "group.name: g", both)...)
	}
	hosts := func(n int) string {
		var specs []string
		for i := range n {
			specs = append(specs, fmt.Sprintf("h%d.example.net/>web", i))
		}
		return ingressOf("shop/web", rules(specs...), asks)
	}
	const common = "name: https-443\n"
	for name, c := range map[string]struct{ input, want []string }{
		"hosts share a route": {list(ingressOf("shop/web", rules("a.example.net/>web", "b.example.net/>web"), asks)), list(
			"- hostname: a.example.net\n    name: https-443-a.example.net\n", `moorline.dev/create-acm-cert: "true"`, "!acm-pca-arn", "!"+common,
			"sectionName: https-443-a.example.net\n  - name: web\n    sectionName: https-443-b.example.net", "\n[]\n")},
		"a wildcard":         {list(member("a", "*.example.net", asks)), list("- hostname: '*.example.net'\n    name: https-443.example.net\n", "name: http-80\n")},
		"a stated authority": {list(member("a", "a.example.net", asks, "acm-pca-arn: "+authority+"own")), list("moorline.dev/acm-pca-arn: "+authority+"own", "!no counterpart")},
		"two for one host": {list(member("a", "a.example.net", asks), member("b", "a.example.net", asks, "acm-pca-arn: "+authority+"own")),
			list("Ingress shop/b: the certificate for a.example.net comes from " + authority + "usual")},
		"a rule for any host": {list(ingressOf("shop/web", rules("a.example.net/a>web", "/>web"), asks)),
			list("spec.rules[1].http.paths[0] (/): port 443 has a listener only for each host whose certificate is issued", "!"+common)},
		"beside one that is found": {list(member("a", "a.example.net", asks), member("b", "b.example.com")), list("https-443-a.example.net", common, "!lacks those")},
		"one that is found under a wildcard": {list(member("a", "*.example.com", asks), member("b", "b.example.com")),
			list("name: https-443-b.example.com\n    port: 443\n    protocol: HTTPS\n", "!"+common)},
		"beside one that is named":       {list(member("a", "a.example.net", asks), member("b", "b.example.com", cert)), list("!create-acm-cert:", "has those named by ARN and lacks those issued;")},
		"more than an ALB usually takes": {list(hosts(26)), list("needs 26 certificates")},
		"more than a Gateway takes":      {list(hosts(65)), list("error: ", "it would have 65")},
	} {
		t.Run(name, func(t *testing.T) {
			offline.Expect(t, r.text(Request{}, append(c.input, albClass, service("shop/web"))...), c.want...)
		})
	}
	offline.Expect(t, newRig(t).text(Request{}, member("a", "a.example.com", asks)), "!create-acm-cert:", "the feature gate EnableCertificateManagement is off")
}

// toNamedHosts readdresses requests to the hosts that the rules name. Only those get a listener, and a host that is
// drawn blindly often misses them.
func toNamedHosts(random *rand.Rand, a *alb, requests []request) []request {
	hosts := slices.Sorted(slices.Values(a.examples(elbv2.FieldHost, "x", "x.y")))
	if len(hosts) == 0 {
		return nil
	}
	for i := range requests {
		requests[i].host = strings.ToLower(hosts[random.IntN(len(hosts))])
	}
	return requests
}

func TestRandomGroupsWithIssuedCertificatesAreAnsweredAlike(t *testing.T) {
	r := newRig(t, issuingOn, "--default-pca-arn="+authority+"usual")
	// This one serves while those that are asked for are pending, which they stay.
	_, err := acm.NewFromConfig(r.AWS).ImportCertificate(t.Context(), r.importFor("*.example.com", "*.a.example.com"))
	must(t, err)
	var count tally
	var converted, all int
	property.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "more seed")))
		var members []string
		for i, name := range []string{"shop/one", "blog/two", "shop/three"}[:1+random.IntN(3)] {
			// The others' certificates are found by their hosts.
			settings := []string{both, fmt.Sprint("create-acm-cert: ", i == 0 || random.IntN(2) == 0)}
			members = append(members, drawIngress(random, name, i == 0 && random.IntN(2) == 0, settings...))
		}
		input := r.Expand(join(slices.Concat(someServices(), members)...))
		result, err := r.convert(t, input, Request{})
		if all++; err != nil {
			return
		}
		converted++
		p := r.sideBySide(t, input, result)
		ports := slices.Sorted(maps.Keys(p.old.rules))
		requests := drawRequests(random, ports)
		requests = append(requests, toNamedHosts(random, p.old, drawRequests(random, ports))...)
		if err := p.compare(requests, &count); err != nil {
			t.Fatalf("%v\n%s\n%s\n%v", err, strings.Join(members, "\n"), printed(t, result), result.Warnings)
		}
	})
	t.Logf("%d of %d groups were converted; requests: %+v", converted, all, count)
	if 2*converted < all || count.same < 5*count.excused {
		t.Error("too little was compared")
	}
}
