package bench

import (
	"fmt"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// All Services share these pods, whose EndpointSlices the benchmark writes, so that it knows when each changed.
var podAddresses = []string{"10.0.65.11", "10.0.65.12", "10.0.65.13", "10.0.65.14"}

func appName(i int) string { return fmt.Sprintf("app%d", i) }

func (c *contender) inParallel(n int, do func(i int) error) {
	var group errgroup.Group
	group.SetLimit(16)
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	c.Must(group.Wait())
}

func (c *contender) createServices(n int) {
	for i, address := range podAddresses {
		c.Apply(fmt.Sprintf(`
apiVersion: v1
kind: Pod
metadata: {name: pod%d}
spec: {nodeName: node-a, containers: [{name: app, image: echo}]}
status:
  phase: Running
  podIP: %s
  podIPs: [{ip: %[2]s}]
  conditions: [{type: Ready, status: "True"}, {type: ContainersReady, status: "True"}]`, i, address))
	}
	c.inParallel(n, func(i int) error {
		service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: harness.Namespace, Name: appName(i)}}
		service.Spec.Ports = []corev1.ServicePort{{Name: "http", Port: 80, TargetPort: intstr.FromInt32(8080)}}
		if err := c.Kube.Create(c.Ctx, service); err != nil {
			return err
		}
		return c.Kube.Create(c.Ctx, slice(i, 3))
	})
}

func slice(app, pods int) *discoveryv1.EndpointSlice {
	s := &discoveryv1.EndpointSlice{
		ObjectMeta:  metav1.ObjectMeta{Namespace: harness.Namespace, Name: appName(app), Labels: map[string]string{discoveryv1.LabelServiceName: appName(app)}},
		AddressType: discoveryv1.AddressTypeIPv4,
		Ports:       []discoveryv1.EndpointPort{{Name: new("http"), Port: new(int32(8080))}},
	}
	for i, address := range podAddresses[:pods] {
		s.Endpoints = append(s.Endpoints, discoveryv1.Endpoint{
			Addresses: []string{address}, NodeName: new("node-a"), Conditions: discoveryv1.EndpointConditions{Ready: new(true), Serving: new(true), Terminating: new(false)},
			TargetRef: &corev1.ObjectReference{Kind: "Pod", Namespace: harness.Namespace, Name: fmt.Sprintf("pod%d", i)},
		})
	}
	return s
}

// createIngresses gives each of some Services an Ingress, in groups of a size or, if that is 1, with an ALB each.
// It returns when all are served.
func (c *contender) createIngresses(from, to, groupSize int) {
	c.inParallel(to-from, func(i int) error {
		parts := []string{fmt.Sprintf("%s.example.com/>%[1]s", appName(from+i))}
		if groupSize > 1 {
			parts = append(parts, fmt.Sprint("group.name=group", (from+i)/groupSize))
		}
		return c.TryApply(harness.Ingress(appName(from+i), parts...))
	})
	c.await("all Ingresses are served", func() bool {
		made := func(operation string) int {
			return len(c.Sim.Calls(awssim.Filter{Operation: operation, Where: func(call awssim.Call) bool { return call.ErrorCode == "" }}))
		}
		return made("CreateRule") >= to && made("RegisterTargets") >= to
	})
	c.rest()
}

// createIdlePods makes pods of a realistic size that no load balancer serves, on a node that does not exist.
func (c *contender) createIdlePods(n int) {
	c.inParallel(n, func(i int) error {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
			Namespace: harness.Namespace, Name: fmt.Sprintf("batch-6d4cf56db6-%05d", i), Labels: map[string]string{"app": "batch", "pod-template-hash": "6d4cf56db6"},
		}}
		pod.Spec.NodeName = "elsewhere"
		pod.Spec.Containers = []corev1.Container{{Name: "app", Image: "example.invalid/batch:1", Ports: []corev1.ContainerPort{{Name: "http", ContainerPort: 8080}}}}
		for n := range 10 {
			pod.Spec.Containers[0].Env = append(pod.Spec.Containers[0].Env, corev1.EnvVar{Name: fmt.Sprint("SETTING_", n), Value: "a value of ordinary length"})
		}
		return c.Kube.Create(c.Ctx, pod)
	})
}
