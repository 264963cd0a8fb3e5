package targets

import (
	"net/netip"
	"reflect"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"

	"github.com/moorline/moorline/internal/aws/ec2/targetaccess"
)

func TestObjectMayPassTheCachesTransformTwice(t *testing.T) {
	pod := new(Options).newPod(parse[corev1.Pod](t, `metadata: {name: web}`))
	if again, err := transform(new(Options).newPod)(pod); again != pod || err != nil {
		t.Errorf("the pod became %v, with the error %v", again, err)
	}
	node := slimNode(parse[corev1.Node](t, `status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: InternalIP, address: 10.0.0.1}]}`))
	if again := slimNode(node); !reflect.DeepEqual(again, node) {
		t.Errorf("the node became %v", again)
	}
}

func TestDeletionOfAPodIsNoticedInEitherForm(t *testing.T) {
	pod, noticed := &Pod{name: "web"}, 0
	events := podEvents(func(*Pod) { noticed++ })
	events.OnDelete(pod)
	events.OnDelete(toolscache.DeletedFinalStateUnknown{Obj: pod})
	if noticed != 2 {
		t.Errorf("%d of 2 deletions were noticed", noticed)
	}
}

func TestWhereAnEndpointIsLookedFor(t *testing.T) {
	const (
		pod      = `{metadata: {uid: uid}, status: {podIPs: [{ip: 10.0.65.1}]}}`
		instance = `spec: {providerID: "aws:///us-east-1a/i-1"}`
		hyperPod = `{spec: {providerID: "aws:///use1-az1/sagemaker/cluster/hyperpod-abc-i-1"}, status: {addresses: [{type: Hostname, address: h}, {type: InternalIP, address: 10.0.64.5}]}}`
	)
	address, node := netip.MustParseAddr("10.0.65.1"), netip.MustParseAddr("10.0.64.5")
	for name, tc := range map[string]struct {
		pod, node string
		want      targetaccess.Place
	}{
		"on an instance":              {pod, instance, targetaccess.Place{Instance: "i-1", Address: address, Pod: "uid"}},
		"on HyperPod":                 {pod, hyperPod, targetaccess.Place{Node: node, Address: address, Pod: "uid"}},
		"the pod has another address": {`{metadata: {uid: uid}, status: {podIPs: [{ip: 10.0.65.2}]}}`, instance, targetaccess.Place{Instance: "i-1", Address: address}},
		"the pod has no address yet":  {pod: `{}`, node: instance},
		"on a hybrid node":            {pod: pod, node: `metadata: {labels: {eks.amazonaws.com/compute-type: hybrid}}`},
	} {
		got, guarded := placeOf(Endpoint{Target: Target{ID: address.String()}, Pod: new(Options).newPod(parse[corev1.Pod](t, tc.pod)), Node: slimNode(parse[corev1.Node](t, tc.node))})
		if !guarded {
			got = targetaccess.Place{}
		}
		if got != tc.want {
			t.Errorf("%s: the place is %#v", name, got)
		}
	}
}

func TestPodsAreFoundByTheirAddresses(t *testing.T) {
	pods := podCache{toolscache.NewSharedIndexInformer(&toolscache.ListWatch{}, &corev1.Pod{}, 0, podIndexers())}
	for _, text := range []string{
		`{metadata: {name: dual}, status: {podIPs: [{ip: 10.0.65.1}, {ip: "2001:db8::2"}]}}`,
		`{metadata: {name: same-last-byte}, status: {podIPs: [{ip: 10.0.66.1}]}}`,
		`{metadata: {name: ended}, status: {phase: Failed, podIPs: [{ip: 10.0.65.1}]}}`,
		`{metadata: {name: host-a}, status: {podIPs: [{ip: 10.0.64.5}]}}`,
		`{metadata: {name: host-b}, status: {podIPs: [{ip: 10.0.64.5}]}}`,
		`{metadata: {name: late}}`,
		`{metadata: {name: late}, status: {podIPs: [{ip: 10.0.65.3}]}}`,
	} {
		if err := pods.GetStore().Update(new(Options).newPod(parse[corev1.Pod](t, text))); err != nil {
			t.Fatal(err)
		}
	}
	for address, want := range map[string][]string{
		"10.0.65.1": {"dual"}, "2001:db8::2": {"dual"}, "10.0.64.5": {"host-a", "host-b"}, "10.0.65.3": {"late"}, "10.0.65.2": nil,
	} {
		var got []string
		for _, pod := range pods.holding(netip.MustParseAddr(address)) {
			got = append(got, pod.name)
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("%s is held by %v, not by %v", address, got, want)
		}
	}
}
