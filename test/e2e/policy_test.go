package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

func awaitConfig(w *harness.World, id, text string) {
	w.Eventually(id+" has "+text, func() error {
		if config := w.Sim.Snapshot()[id].Config; !strings.Contains(config, text) {
			return fmt.Errorf("it is %s", config)
		}
		return nil
	})
}

func TestReportPolicyAppliesEditsAndLeavesDrift(t *testing.T) {
	w := harness.New(t)
	controller := w.StartController("--drift-policy=report", "--sweep-period=200ms")
	ingress.serve(w)
	group, firewall := w.ID(ingress.stack(), "elbv2.TargetGroup"), w.ID(ingress.stack(), "ec2.SecurityGroup")
	since := time.Now()
	setHealthPath(w, group, "/elsewhere")
	openSSH(w, firewall)
	w.AwaitEvent(ingress.ref, "Warning DriftDetected", "/elsewhere")
	w.AwaitEvent(ingress.ref, "Warning DriftDetected", "22")
	w.AwaitStack(ingress.stack(), "Drifted")
	expectNoWrites(t, w, since)

	// The edit is to the very resource that was changed by hand, and the process is new.
	controller.Stop()
	w.Apply(ingress.manifest("web", "target-group-attributes=slow_start.duration_seconds=45"))
	controller.Start()
	awaitConfig(w, group, `"45"`)
	w.AwaitStack(ingress.stack(), "Drifted")
	calls := w.Calls(awssim.Filter{Writes: true, Since: since})
	if len(calls) != 2 || calls[0].Operation != "AddTags" || calls[1].Operation != "ModifyTargetGroupAttributes" {
		t.Errorf("want the writes of the footprint and of the attribute, got %v", calls)
	}
	expectPlan(t, w.Moorline("", "plan", "--drift-policy=report"), 0, "left as it is", "/elsewhere")

	w.Apply(ingress.manifest("web", moorlinev1.DriftPolicyAnnotation+"= Repair "))
	w.AwaitEvent(ingress.ref, "DriftRepaired", "/elsewhere")
	w.AwaitStack(ingress.stack(), "Ready")
}

func TestPauseWritesOnlyTargetsUntilItRunsOut(t *testing.T) {
	w := harness.New(t)
	w.StartController("--sweep-period=200ms")
	url := ingress.serve(w)
	group := w.ID(ingress.stack(), "elbv2.TargetGroup")
	paused := []string{moorlinev1.DriftPolicyAnnotation + "=pause", "tags=edited=yes"}
	since := time.Now()
	w.Apply(ingress.manifest("web", paused...))
	w.AwaitStack(ingress.stack(), "Paused")
	setHealthPath(w, group, "/elsewhere")
	w.AwaitEvent(ingress.ref, "DriftDetected", "/elsewhere")
	w.Patch("deployment/web", `{"spec":{"replicas":3}}`)
	awaitTargetCount(w, group, 3)
	w.AwaitStatus(url, "", 200)

	until := time.Now().Add(2 * time.Second)
	w.Apply(ingress.manifest("web", append(paused, moorlinev1.PauseUntilAnnotation+"="+until.Format(time.RFC3339Nano))...))
	w.AwaitEvent(ingress.ref, "DriftRepaired", "/elsewhere")
	w.AwaitStack(ingress.stack(), "Ready")
	for _, c := range w.Calls(awssim.Filter{Writes: true, Since: since}) {
		if c.Start.Before(until) && c.Operation != "RegisterTargets" {
			t.Errorf("written during the pause: %v", c)
		}
	}
	if got := w.Sim.Snapshot()[group].Tags["edited"]; got != "yes" {
		t.Errorf("the edit made during the pause was not applied after it")
	}
}
