package webhook

import (
	"crypto/x509"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
)

func TestCertificateIsTrustedBeforeAndAfterItIsServed(t *testing.T) {
	const host, day = "moorline-webhook.kube-system.svc", 24 * time.Hour
	var keys, yesterday keyring
	served := map[string]bool{}
	for now, end := time.Now(), time.Now().Add(2*lifetime); now.Before(end); now = now.Add(day) {
		renewed, err := keys.renewed(host, now)
		if err != nil {
			t.Fatal(err)
		}
		if yesterday = keys; renewed != nil {
			keys = renewed
		}
		if yesterday == nil {
			continue
		}
		for _, replica := range []keyring{yesterday, keys} {
			for _, apiServer := range []keyring{yesterday, keys} {
				roots := x509.NewCertPool()
				roots.AppendCertsFromPEM(apiServer.trusted())
				leaf := replica.serving(host, now).Leaf
				if _, err := leaf.Verify(x509.VerifyOptions{DNSName: host, Roots: roots, CurrentTime: now}); err != nil {
					t.Fatalf("on %s, with one side a day behind: %v", now.Format(time.DateOnly), err)
				}
				served[string(leaf.Signature)] = true
			}
		}
	}
	if len(served) != 3 {
		t.Errorf("%d certificates were served in two years, want 3", len(served))
	}
}

func TestDamagedCertificateIsReplacedAtOnce(t *testing.T) {
	keys, err := keyring{corev1.TLSCertKey: []byte("damaged")}.renewed("127.0.0.1", time.Now())
	if err != nil || keys.serving("127.0.0.1", time.Now()) == nil {
		t.Errorf("no certificate to serve; error = %v", err)
	}
}

func TestSleepLabelTakesSecondsOrADuration(t *testing.T) {
	for value, want := range map[string]int64{"": 0, "0": 0, "30": 30, "30s": 30, "1m30s": 90, "500ms": 1} {
		if got, err := parseSleep(value); got != want || err != nil {
			t.Errorf("parseSleep(%q) = %d, %v; want %d", value, got, err, want)
		}
	}
	if _, err := parseSleep("enabled"); err == nil {
		t.Error(`parseSleep("enabled") succeeded`)
	}
}

func TestSleepKeepsExistingHooksAndExtendsTheGracePeriodOnce(t *testing.T) {
	own := corev1.Container{Lifecycle: &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{}}}}
	sleeping := corev1.Container{Lifecycle: &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: 5}}}}
	for name, tc := range map[string]struct {
		containers []corev1.Container
		want       []string
	}{
		"own hook":       {[]corev1.Container{own}, nil},
		"other hook":     {[]corev1.Container{own, {Lifecycle: &corev1.Lifecycle{}}}, []string{"/spec/containers/1/lifecycle/preStop", "/spec/terminationGracePeriodSeconds"}},
		"second request": {[]corev1.Container{sleeping, {}}, []string{"/spec/containers/1/lifecycle"}},
	} {
		var got []string
		for _, operation := range addSleep(&corev1.Pod{Spec: corev1.PodSpec{Containers: tc.containers}}, 5) {
			got = append(got, operation.Path)
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
