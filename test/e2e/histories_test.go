package e2e

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

var (
	replay    = flag.Int("history", -1, "run only the random history with this number, and log its steps")
	histories = flag.Int("histories", 0, "run this many random histories, in place of 3, or of 500 with -full")
)

// neighbour shares an ALB with the Ingress that never changes.
var neighbour = subject{source: "ingress", ref: "ingress/neighbour", versions: [2]string{
	harness.Ingress("neighbour", "label:shard=a", "group.name=shop", "group.order=-1", "/one>api", "/two>api"),
	harness.Ingress("neighbour", "label:shard=a", "group.name=shop", "group.order=1", "/two>api", "/three>api", "healthcheck-path=/ready"),
}}

// story is the world in which histories happen, one after another.
type story struct {
	*trial
	// title says how to replay the history that is being told.
	title string
	// steps are what has been done in it, for a failure to print.
	steps   []string
	shards  []*harness.Controller
	random  *rand.Rand
	pending []*armed
	// lag, while locked, holds back what the API server's watches send.
	lag *sync.RWMutex
	// outcomes are the fault-free states, by the manifests that lead to them.
	outcomes map[string][]string
	// absences are the times at which the history's subject was meant not to exist.
	absences absences
}

type laggingWriter struct {
	http.ResponseWriter
	lag *sync.RWMutex
}

func (l laggingWriter) Write(data []byte) (int, error) {
	l.lag.RLock()
	defer l.lag.RUnlock()
	return l.ResponseWriter.Write(data)
}

func (l laggingWriter) Unwrap() http.ResponseWriter { return l.ResponseWriter }

func (s *story) lagWatches(rw http.ResponseWriter, r *http.Request, next http.Handler) {
	if r.URL.Query().Has("watch") {
		rw = laggingWriter{rw, s.lag}
	}
	next.ServeHTTP(rw, r)
}

func (s *story) narrate(step string) {
	s.steps = append(s.steps, time.Now().Format("15:04:05.000 ")+step)
}

func (s *story) tend() {
	for _, a := range s.pending {
		a.tend()
	}
}

func (s *story) exists(ref string) (*metav1.PartialObjectMetadata, bool) {
	obj, err := harness.Get[metav1.PartialObjectMetadata](s.World, ref)
	return obj, err == nil
}

// set applies a version of a subject, or deletes it if the version is empty.
func (s *story) set(of subject, version string) {
	s.awaitNotTerminating(of.ref)
	if version != "" {
		s.narrate("apply " + of.ref)
		s.declare(of, version)
	} else if _, ok := s.exists(of.ref); ok {
		s.narrate("delete " + of.ref)
		s.withdraw(of)
	}
}

// withdraw deletes a subject and means it, and declare brings it back.
func (s *story) withdraw(of subject) {
	if of.ref == s.watched.ref {
		s.absences.begin()
	}
	s.Delete(of.ref)
}

func (s *story) declare(of subject, version string) {
	s.Apply(version)
	if of.ref == s.watched.ref {
		s.absences.end()
	}
}

// await is Eventually for a story, whose faults need tending meanwhile.
func (s *story) await(what string, check func() error) {
	s.t.Helper()
	s.Eventually(s.title+": "+what, func() error {
		s.tend()
		return check()
	})
}

func (s *story) awaitNotTerminating(ref string) {
	s.t.Helper()
	s.await(ref+" is not being deleted", func() error {
		if obj, ok := s.exists(ref); ok && obj.DeletionTimestamp != nil {
			return fmt.Errorf("it has the finalizers %v", obj.Finalizers)
		}
		return nil
	})
}

// awaitFinalizer is needed because an object that is deleted without its finalizer leaves an orphan, as documented.
// Each Ingress group has a finalizer of its own, so that of a mistyped group does not stand in for the right one's.
func (s *story) awaitFinalizer(of subject) {
	s.t.Helper()
	if of.auxiliary {
		return
	}
	s.await(of.ref+" has its finalizer again", func() error {
		obj, _ := s.exists(of.ref)
		if obj == nil || len(obj.Finalizers) == 0 {
			return fmt.Errorf("it is %v", obj)
		}
		isUnprotected := func(m moorlinev1.Member) bool {
			return m.UID == obj.UID && m.HadFinalizer && !slices.Contains(obj.Finalizers, m.Finalizer)
		}
		for _, stack := range s.Stacks() {
			if slices.ContainsFunc(stack.Status.Members, isUnprotected) {
				return fmt.Errorf("it has %v, and not that of %s", obj.Finalizers, stack.Name)
			}
		}
		return nil
	})
}

func (s *story) clear(cast []subject, want []string, what string) {
	for range 2 {
		for _, of := range cast {
			s.set(of, "")
		}
	}
	s.awaitState(what+": after deleting everything, AWS is as it began", want, s.tend)
}

// byHand changes something in AWS that the unchanging route does not depend on. The resource may be gone already.
func (s *story) byHand() {
	snapshot := s.Sim.Snapshot()
	var ids []string
	for id, r := range snapshot {
		theirs := r.Tags["ingress.k8s.aws/stack"] != "shop" || strings.Contains(r.Tags["ingress.k8s.aws/resource"], "neighbour")
		if theirs && r.Tags["elbv2.k8s.aws/cluster"] == "demo" && r.Kind != "security-group" {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	pick := s.random.IntN(1 << 20)
	if len(ids) == 0 {
		return
	}
	id := ids[pick%len(ids)]
	s.narrate("change " + id + " by hand")
	switch snapshot[id].Kind {
	case "loadbalancer":
		_, _ = s.ELB.DeleteLoadBalancer(s.Ctx, &elb.DeleteLoadBalancerInput{LoadBalancerArn: &id})
	case "listener":
		_, _ = s.ELB.DeleteListener(s.Ctx, &elb.DeleteListenerInput{ListenerArn: &id})
	case "listener-rule":
		_, _ = s.ELB.ModifyRule(s.Ctx, &elb.ModifyRuleInput{RuleArn: &id, Actions: teapot()})
	case "targetgroup":
		_, _ = s.ELB.RegisterTargets(s.Ctx, &elb.RegisterTargetsInput{TargetGroupArn: &id, Targets: []elbtypes.TargetDescription{{Id: new("10.0.65.250")}}})
	}
}

// awaitOneStack waits until an object has left the stack that a typo had named. Without its finalizer it would leave
// an orphan there, as documented.
func (s *story) awaitOneStack(of subject) {
	s.t.Helper()
	obj, _ := s.exists(of.ref)
	s.await(of.ref+" has left the mistyped group", func() error {
		for _, stack := range s.Stacks() {
			isIt := func(m moorlinev1.Member) bool { return obj != nil && m.UID == obj.UID }
			if stack.Spec.ID == "shop"+strayLetter && slices.ContainsFunc(stack.Status.Members, isIt) {
				return fmt.Errorf("%s has it", stack.Name)
			}
		}
		return nil
	})
}

// recreateUnseen deletes an object past its finalizer and makes it again, while the watches are held back.
func (s *story) recreateUnseen(of subject, version string) {
	if obj, ok := s.exists(of.ref); !ok || obj.DeletionTimestamp != nil || version == "" {
		return
	}
	s.awaitOneStack(of)
	s.narrate("re-create " + of.ref + " unseen")
	s.lag.Lock()
	s.withdraw(of)
	if _, ok := s.exists(of.ref); ok {
		s.Patch(of.ref, `{"metadata":{"finalizers":null}}`)
	}
	s.declare(of, version)
	s.lag.Unlock()
	s.awaitFinalizer(of)
}

// mishap lets something go wrong. During a slip, the objects are left as that has made them.
func (s *story) mishap(cast []subject, versions []string, duringSlip bool) {
	who, briefly := s.random.IntN(len(cast)), func(f awssim.Fault, d time.Duration) { time.AfterFunc(d, s.Sim.Inject(f).Remove) }
	switch shard := s.shards[s.random.IntN(len(s.shards))]; s.random.IntN(8) {
	case 0, 1:
		s.byHand()
	case 2:
		to := []string{"a", "b"}[s.random.IntN(2)]
		s.narrate("move all to shard " + to)
		relabel(s.World, "ingress/steady", to)
		for i, of := range cast {
			if _, exists := s.exists(of.ref); exists && versions[i] != "" {
				relabel(s.World, of.ref, to)
			}
		}
	case 3:
		s.narrate("stale reads for " + shard.Name)
		briefly(awssim.Fault{Match: awssim.Filter{Caller: shard.Name}, Stale: true}, 150*time.Millisecond)
	case 4:
		s.narrate("throttle " + shard.Name)
		briefly(awssim.Fault{Match: awssim.Filter{Caller: shard.Name}, Code: awssim.Throttled}, 300*time.Millisecond)
	case 5:
		if !duringSlip {
			s.recreateUnseen(cast[who], versions[who])
		}
	default:
		f := fault{s.random.IntN(2) == 0, []string{"fail", "lose", "kill"}[s.random.IntN(3)], 1 + s.random.Int64N(6)}
		s.narrate(fmt.Sprint(f, " for ", shard.Name))
		s.pending = append(s.pending, f.arm(s.World, shard, s.lagWatches))
	}
}

// pause lets a random short time pass, so that the next step meets the controllers at another point of their work.
func (s *story) pause() {
	time.Sleep(time.Duration(s.random.IntN(200)) * time.Millisecond)
	s.tend()
}

// tell runs the history with a number, which with the seed decides all that is done in it.
func (s *story) tell(number int, began []string) {
	s.random = rand.New(rand.NewPCG(*seed, uint64(number)))
	what := fmt.Sprintf("replay with -seed=%d -history=%d", *seed, number)
	cast := []subject{neighbour, subjects[s.random.IntN(len(subjects))]}
	s.title, s.watched, s.steps = what, cast[1], nil
	version := func(of subject) string { return []string{of.versions[0], of.versions[1], ""}[s.random.IntN(3)] }
	final := []string{version(cast[0]), version(cast[1])}
	if key := strings.Join(final, "\n"); s.outcomes[key] == nil {
		s.Apply(final...)
		s.outcomes[key] = s.reference()
		s.clear(cast, began, what)
	}

	since, versions := time.Now(), make([]string, len(cast))
	s.absences = nil
	for round := range 4 {
		who := s.random.IntN(len(cast))
		versions[who] = version(cast[who])
		s.set(cast[who], versions[who])
		s.pause()
		undo := s.slip(cast, versions)
		s.mishap(cast, versions, undo != nil)
		if round == 1 && number%50 == 1 {
			s.narrate("restart the API server")
			s.RestartAPIServer()
		}
		s.pause()
		if undo != nil {
			s.narrate("undo the slip")
			undo()
		}
		s.expectConsent(since)
	}
	for i, of := range cast {
		s.set(of, final[i])
	}
	for _, a := range s.pending {
		a.disarm()
	}
	s.awaitState(what+": AWS is as a fault-free run makes it", s.outcomes[strings.Join(final, "\n")], s.tend)
	s.clear(cast, began, what)
	s.pending = nil
	s.expectNoHarm(what, since)
	s.expectConsent(since)
}

func TestRandomHistoriesEndAsWithoutFaults(t *testing.T) {
	t.Parallel()
	count, worlds := cmp.Or(*histories, sized(3, 500)), sized(1, 4)
	for world := range worlds {
		t.Run(fmt.Sprint(world), func(t *testing.T) {
			s := &story{trial: newTrial(t, subjects...), lag: &sync.RWMutex{}, outcomes: map[string][]string{}}
			defer func() {
				if t.Failed() || *replay >= 0 {
					t.Logf("the steps of the last history:\n%s", strings.Join(s.steps, "\n"))
				}
			}()
			for _, name := range []string{"a", "b"} {
				// With this deletion policy, data that was adopted has no more protection than any other.
				c := s.NewController("--watch-selectors=shard="+name, "--sync-period=1s", "--sweep-period=0", "--drain-period=50ms", "--aws-max-retries=2", "--deletion-policy=delete", withAccelerators)
				c.Intercept(s.lagWatches)
				c.Start()
				s.shards = append(s.shards, c)
			}
			s.estate.namespace("restored", "")
			empty := s.reference()
			steady := subject{ref: "ingress/steady"}
			s.Apply(harness.Ingress("steady", "label:shard=a", "group.name=shop", "/steady>web"))
			url := "http://" + s.AwaitAddress(steady.ref) + "/steady"
			s.AwaitStatus(url, "", 200)
			began, told := s.reference(), 0
			for number := world; number < max(count, *replay+1); number += worlds {
				if *replay >= 0 && number != *replay {
					continue
				}
				traffic := s.StartTraffic(url, "")
				s.tell(number, began)
				if _, failures := traffic.Stop(); len(failures) > 0 {
					t.Fatalf("replay with -seed=%d -history=%d: requests to the unchanged route failed: %v", *seed, number, failures)
				}
				if told++; told%25 == 0 {
					t.Logf("seed %d: %d histories have passed", *seed, told)
				}
			}
			s.clear([]subject{steady}, empty, "at the end")
		})
	}
}
