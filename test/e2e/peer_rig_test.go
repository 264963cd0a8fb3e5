package e2e

// This file passes a cluster from the real AWS Load Balancer Controller to Moorline, and back.

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/process"
	"github.com/moorline/moorline/test/harness"
)

// succession is a world in which the two controllers take turns.
type succession struct {
	*harness.World
	t *testing.T
	// gates are the feature gates of both.
	gates      string
	empty      awssim.Snapshot
	peer       *process.Process
	controller *harness.Controller
	traffic    []*harness.Traffic
	// hasVersion1Tags says that the resources lack the cluster's tag.
	hasVersion1Tags bool
}

// quietPeriod is how long a controller has to write nothing before it is taken to be done.
const quietPeriod = 3 * time.Second

func newSuccession(t *testing.T, gates string, tune ...func(*awssim.Settings)) *succession {
	if harness.LBC.Binary() == "" {
		t.Skip("needs the AWS Load Balancer Controller: make peer PEER=path")
	}
	w := harness.NewWithGateways(t, tune...)
	s := &succession{World: w, t: t, gates: "--feature-gates=" + gates, empty: w.Sim.Snapshot()}
	s.controller = w.NewController(s.gates, "--sources=ingress,service,gateway,binding,accelerator", "--sync-period=2s")
	return s
}

func (s *succession) startPeer() {
	// If a retry finds a load balancer still provisioning, the peer withholds its address until it looks again, by
	// default after two minutes.
	s.peer = s.StartPeer(harness.LBC, s.gates, "--lb-stabilization-monitor-interval=1s")
}

// keepServing sends requests from now on, of which none may fail.
func (s *succession) keepServing(url, host string) {
	s.t.Helper()
	s.traffic = append(s.traffic, s.StartTraffic(url, host))
}

// takeOver follows the manual. Of the stacks that the peer has made, Moorline may change nothing but tags.
func (s *succession) takeOver(stacks ...string) {
	s.t.Helper()
	s.AwaitQuiet(awssim.Filter{Writes: true}, quietPeriod)
	before, ours := s.Sim.Snapshot(), awssim.Filter{Caller: s.controller.Name, Writes: true}
	plan := s.Moorline("", "plan", s.controller.Flags[:2]...)
	expectPlan(s.t, plan, 2, "0 to replace, 0 to delete")
	for stack := range strings.SplitSeq(plan.Stdout, "\n\n") {
		if isDryRun := strings.Contains(stack, "(paused)"); !isDryRun && strings.Contains(stack, "+ create") {
			s.t.Errorf("the plan creates something:\n%s", stack)
		}
	}
	s.controller.Start()
	for _, stack := range stacks {
		s.AwaitStack(stack, "PredecessorActive")
	}
	if calls := s.Calls(ours); len(calls) > 0 {
		s.t.Errorf("written beside the peer: %v", calls)
	}

	s.peer.Kill()
	for _, stack := range stacks {
		s.AwaitStack(stack, "Ready")
	}
	s.AwaitQuiet(ours, quietPeriod)
	for _, call := range s.Calls(ours) {
		completesOlderTags := s.hasVersion1Tags && slices.Contains([]string{"AddTags", "CreateTags"}, call.Operation)
		if !addsOnlyOurTags(call) && !completesOlderTags {
			s.t.Errorf("the take-over called %s after the plan\n%s", call, plan.Stdout)
		}
	}
	s.expectSameResources(before)
	s.t.Logf("taking over %d resources, Moorline wrote %v", len(before)-len(s.empty), operations(s.Calls(ours)))
}

// handBack lets the peer take over again, and waits until it has removed our tag from the load balancers.
func (s *succession) handBack() {
	s.t.Helper()
	s.Eventually("all but dry runs are settled", func() error {
		for _, stack := range s.Stacks() {
			ready := meta.FindStatusCondition(stack.Status.Conditions, moorlinev1.StackReady)
			if isDryRun := ready != nil && ready.Reason == "Paused"; stack.Status.Applied == "" && !isDryRun {
				return fmt.Errorf("%s is %+v", stack.Name, ready)
			}
		}
		return nil
	})
	s.controller.Stop()
	s.Delete("mutatingwebhookconfiguration/moorline", "validatingwebhookconfiguration/moorline")
	before, theirs := s.Sim.Snapshot(), awssim.Filter{Writes: true, Since: time.Now()}
	s.startPeer()
	s.awaitUntagged("loadbalancer", "accelerator")
	s.AwaitQuiet(theirs, quietPeriod)
	s.expectSameResources(before)
	for _, call := range s.Calls(theirs) {
		switch operation := call.Operation; {
		case strings.Contains(strings.ToLower(operation), "tag"), operation == "SetRulePriorities":
		case strings.HasSuffix(operation, "SecurityGroupIngress"):
			// As it starts, the peer opens ports for the bindings that it has seen so far, and closes them again.
		default:
			s.t.Errorf("the peer wants something else than we have left: %s", call)
		}
	}
	s.t.Logf("taking over %d resources again, the peer wrote %v", len(before)-len(s.empty), operations(s.Calls(theirs)))
}

func (s *succession) awaitUntagged(kinds ...string) {
	s.t.Helper()
	s.Eventually("the peer has removed our tag", func() error {
		for id, resource := range s.Sim.Snapshot() {
			if slices.Contains(kinds, resource.Kind) && resource.Tags["moorline.dev/cluster-uid"] != "" {
				return fmt.Errorf("%s has it", id)
			}
		}
		return nil
	})
}

func (s *succession) expectSameResources(before awssim.Snapshot) {
	s.t.Helper()
	if diff := cmp.Diff(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(s.Sim.Snapshot()))); diff != "" {
		s.t.Errorf("resources have been deleted or made:\n%s", diff)
	}
}

// end deletes the objects, one after the other, and has the peer remove all that either controller has made for them.
func (s *succession) end(refs ...string) {
	s.t.Helper()
	var sent int
	for _, steady := range s.traffic {
		steady.ExpectNoFailure()
		n, _ := steady.Stop()
		sent += n
	}
	s.t.Logf("%d requests were sent", sent)
	for _, ref := range refs {
		s.Delete(ref)
		s.AwaitGone(ref)
	}
	s.Eventually("the peer has removed everything", func() error {
		for id := range s.Sim.Snapshot() {
			if s.empty[id].Kind == "" {
				return fmt.Errorf("%s is left", id)
			}
		}
		return nil
	})
	for _, call := range s.Calls(awssim.Filter{Caller: harness.LBC.Name}) {
		isRefusal := func(code string) bool { return strings.Contains(call.ErrorCode, code) }
		if slices.ContainsFunc([]string{"InvalidAction", "InvalidArgument", "Unknown", "Validation"}, isRefusal) {
			s.t.Errorf("the simulator refused %s", call)
		}
	}
}

func operations(calls []awssim.Call) map[string]int {
	counts := map[string]int{}
	for _, call := range calls {
		counts[call.Operation]++
	}
	return counts
}
