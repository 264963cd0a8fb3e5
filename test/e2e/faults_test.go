package e2e

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// fault is something that goes wrong at the nth write of a controller to AWS or to Kubernetes.
type fault struct {
	toAWS bool
	// how is "fail" before the write takes effect, or "lose" its reply or "kill" the controller after it has.
	how string
	n   int64
}

func (f fault) String() string {
	return fmt.Sprintf("%s at write %d to %s", f.how, f.n, map[bool]string{true: "AWS", false: "Kubernetes"}[f.toAWS])
}

// armed is a fault in force. Between checks, tend does what the fault leaves to the test.
type armed struct {
	writes atomic.Int64
	dying  atomic.Bool
	// struck reports whether a write has met the fault.
	struck func() bool
	// striking is held from the choice of a write until the fault has run its course.
	striking sync.Mutex
	tend     func()
	disarm   func()
}

func passOn(rw http.ResponseWriter, r *http.Request, next http.Handler) { next.ServeHTTP(rw, r) }

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// arm puts the fault in force. usual sees the requests to Kubernetes that it does not hit.
func (f fault) arm(w *harness.World, c *harness.Controller, usual harness.Hook) *armed {
	a := &armed{}
	isNth := func() bool { return a.writes.Add(1) == f.n }
	var injection *awssim.Injection
	if f.toAWS {
		spec := awssim.Fault{Match: awssim.Filter{Caller: c.Name, Writes: true, Where: func(awssim.Call) bool { return isNth() }}}
		spec.LoseReply, spec.Hold, spec.After = f.how == "lose", f.how == "kill", f.how == "kill"
		if f.how == "fail" {
			spec.Code = "InternalFailure"
		}
		injection = w.Sim.Inject(spec)
		hit := injection.Hit()
		a.struck = func() bool { return isClosed(hit) }
	} else {
		var hit atomic.Bool
		a.struck = hit.Load
		c.Intercept(f.hook(a, c, isNth, &hit, usual))
	}
	a.tend = func() {
		if injection != nil && injection.Hold {
			select {
			case <-injection.Hit():
				c.Kill()
				injection.Remove()
				injection = nil
				a.dying.Store(true)
			default:
			}
		}
		if a.dying.Swap(false) {
			c.Crash()
		}
	}
	a.disarm = func() {
		// No later write can be the nth.
		a.striking.Lock()
		a.writes.Add(1 << 32)
		a.striking.Unlock()
		if a.tend(); injection != nil {
			injection.Remove()
		}
	}
	return a
}

func (f fault) hook(a *armed, c *harness.Controller, isNth func() bool, hit *atomic.Bool, usual harness.Hook) harness.Hook {
	return func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		a.striking.Lock()
		if r.Method == http.MethodGet || strings.Contains(r.URL.Path, "/leases") || strings.Contains(r.URL.Path, "/events") || !isNth() {
			a.striking.Unlock()
			usual(rw, r, next)
			return
		}
		defer a.striking.Unlock()
		hit.Store(true)
		if f.how == "kill" {
			defer a.dying.Store(true)
			defer c.Kill()
		}
		if f.how != "fail" {
			next.ServeHTTP(httptest.NewRecorder(), r)
		}
		if f.how != "kill" {
			http.Error(rw, "injected", http.StatusInternalServerError)
		}
	}
}

var phases = [3]string{"create", "update", "delete"}

// outcome is what became of a fault in one phase.
type outcome struct {
	writes int64
	struck bool
}

// cycle creates, updates and deletes a subject, each under its own fault. Where want lacks a state, the cycle is the
// fault-free one that fills it in.
func cycle(w *trial, c *harness.Controller, s subject, faults [3]fault, want *[3][]string) (outcomes [3]outcome) {
	w.t.Helper()
	since := time.Now()
	for phase, f := range faults {
		what := fmt.Sprintf("%s in the %s", f, phases[phase])
		var traffic *harness.Traffic
		if phases[phase] == "update" && s.steady != nil {
			traffic = w.StartTraffic(s.steady(w.World), "")
		}
		a := f.arm(w.World, c, passOn)
		if phases[phase] == "delete" {
			w.Delete(s.ref)
			w.Eventually(what+": no finalizer is left", func() error {
				a.tend()
				if obj, err := harness.Get[metav1.PartialObjectMetadata](w.World, s.ref); err == nil {
					return fmt.Errorf("%s has %v", s.ref, obj.Finalizers)
				}
				return nil
			})
		} else {
			w.Apply(s.versions[phase])
		}
		if want[phase] == nil {
			want[phase] = w.reference()
		}
		w.Eventually(what+": there is a first write, and a fault that is set for it strikes", func() error {
			missed := f.n == 1 && !a.struck()
			if missed || a.writes.Load() == 0 {
				return fmt.Errorf("there were %d writes", a.writes.Load())
			}
			return nil
		})
		w.awaitState(what+": AWS is as without the fault", want[phase], a.tend)
		outcomes[phase] = outcome{a.writes.Load(), a.struck()}
		a.disarm()
		if traffic != nil {
			if _, failures := traffic.Stop(); len(failures) > 0 {
				w.t.Fatalf("%s: requests to an unchanged route failed: %v", what, failures)
			}
		}
	}
	w.expectNoHarm(fmt.Sprint(faults), since)
	if s.afterCycle != nil {
		s.afterCycle(w, since)
	}
	return outcomes
}

// possibleFaults counts the writes of fault-free cycles, and returns for each phase every fault that could meet one.
func possibleFaults(w *trial, c *harness.Controller, s subject, want *[3][]string) (faults [3][]fault) {
	for _, toAWS := range []bool{true, false} {
		count := fault{toAWS: toAWS, how: "no fault"}
		for phase, counted := range cycle(w, c, s, [3]fault{count, count, count}, want) {
			for n := range counted.writes {
				for _, how := range []string{"fail", "lose", "kill"} {
					faults[phase] = append(faults[phase], fault{toAWS, how, n + 1})
				}
			}
		}
	}
	return faults
}

// strikeAll runs cycles until each of the faults has struck in its phase, and returns how many that were.
func strikeAll(w *trial, c *harness.Controller, s subject, waiting [3][]fault, want *[3][]string) (struck [3]int) {
	for len(slices.Concat(waiting[:]...)) > 0 {
		var next [3]fault
		for phase := range waiting {
			next[phase] = fault{toAWS: true, how: "no fault"}
			if len(waiting[phase]) > 0 {
				next[phase] = waiting[phase][0]
			}
		}
		for phase, result := range cycle(w, c, s, next, want) {
			switch {
			case result.struck:
				waiting[phase] = waiting[phase][1:]
				struck[phase]++
			case len(waiting[phase]) > 0:
				// The number of writes varies a little from run to run, so the fault moves to one that was made.
				waiting[phase][0].n = min(result.writes, next[phase].n-1)
			}
		}
	}
	return struck
}

func TestFaultAtEveryWriteChangesNothing(t *testing.T) {
	t.Parallel()
	for _, s := range slices.Concat(subjects, []subject{issuingSubject}, featureSubjects[:sized(0, len(featureSubjects))]) {
		t.Run(cmp.Or(s.name, s.source), func(t *testing.T) {
			w := newTrial(t, s)
			w.watched = s
			// With no retries in the SDK, every fault reaches the engine.
			c := w.StartController(append([]string{"--aws-max-retries=0", "--drain-period=50ms", "--poll-period=100ms", withAccelerators}, s.flags...)...)
			want := [3][]string{2: w.reference()}
			faults := possibleFaults(w, c, s, &want)
			if strings.Contains(strings.Join(want[1], ""), "old-key") {
				t.Fatalf("even without a fault, the update leaves a tag: %q", want[1])
			}
			if slices.Equal(want[0], want[1]) || slices.Equal(want[0], want[2]) {
				t.Fatalf("the state does not show what the subject does: %q", want)
			}
			random := rand.New(rand.NewPCG(*seed, 0))
			for phase, all := range faults {
				random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
				faults[phase] = all[:sized(2, len(all))]
			}
			struck := strikeAll(w, c, s, faults, &want)
			t.Logf("seed %d: %d faults struck in a create, %d in an update and %d in a delete", *seed, struck[0], struck[1], struck[2])
			w.AwaitNoStacksOf(s.source)
		})
	}
}

// A binding is made in two writes, and between them it is nobody's.
func TestHalfMadeBindingGoesWithItsStack(t *testing.T) {
	t.Parallel()
	for _, s := range subjects {
		if s.source != "ingress" && s.source != "lattice-route" {
			continue
		}
		t.Run(s.source, func(t *testing.T) {
			w := newTrial(t, s)
			c := w.StartController("--watch-selectors=shard=a")
			began := w.reference()
			var refused atomic.Pointer[string]
			c.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
				if path, ok := strings.CutSuffix(r.URL.Path, "/status"); ok && strings.Contains(path, "targetgroupbindings/") {
					refused.Store(new(path[strings.Index(path, harness.Namespace+"/")+len(harness.Namespace)+1:]))
					http.Error(rw, "injected", http.StatusInternalServerError)
					return
				}
				next.ServeHTTP(rw, r)
			})
			w.Apply(s.versions[0])
			w.Eventually("a binding is half made", func() error {
				if refused.Load() == nil {
					return errors.New("none is")
				}
				return nil
			})
			w.Delete(s.ref)
			w.AwaitGone(s.ref, *refused.Load())
			w.awaitState("AWS is as it began", began, func() {})
		})
	}
}
