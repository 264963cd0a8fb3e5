package e2e

import (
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
	// striking is held from the choice of a write until the fault has run its course.
	striking sync.Mutex
	tend     func()
	disarm   func()
}

func passOn(rw http.ResponseWriter, r *http.Request, next http.Handler) { next.ServeHTTP(rw, r) }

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
	} else {
		c.Intercept(f.hook(a, c, isNth, usual))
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

func (f fault) hook(a *armed, c *harness.Controller, isNth func() bool, usual harness.Hook) harness.Hook {
	return func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		a.striking.Lock()
		if r.Method == http.MethodGet || strings.Contains(r.URL.Path, "/leases") || strings.Contains(r.URL.Path, "/events") || !isNth() {
			a.striking.Unlock()
			usual(rw, r, next)
			return
		}
		defer a.striking.Unlock()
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

// cycle creates, updates and deletes a subject, with the fault armed anew in each of the three, and returns the most
// writes that one took. Where want lacks a state, the cycle is the fault-free one that fills it in.
func cycle(w *trial, c *harness.Controller, s subject, f fault, want *[3][]string) (writes int64) {
	w.t.Helper()
	since := time.Now()
	for phase, name := range []string{"create", "update", "delete"} {
		var traffic *harness.Traffic
		if name == "update" && s.steady != nil {
			traffic = w.StartTraffic(s.steady(w.World), "")
		}
		a := f.arm(w.World, c, passOn)
		if name == "delete" {
			w.Delete(s.ref)
			w.Eventually(fmt.Sprintf("%s: no finalizer is left", f), func() error {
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
		w.awaitState(fmt.Sprintf("%s in the %s: AWS is as without the fault", f, name), want[phase], a.tend)
		writes = max(writes, a.writes.Load())
		a.disarm()
		if traffic != nil {
			if _, failures := traffic.Stop(); len(failures) > 0 {
				w.t.Fatalf("%s: requests to an unchanged route failed: %v", f, failures)
			}
		}
	}
	w.expectNoHarm(f.String(), since)
	return writes
}

func TestFaultAtEveryWriteChangesNothing(t *testing.T) {
	t.Parallel()
	for _, s := range subjects {
		t.Run(s.source, func(t *testing.T) {
			w := newTrial(t, s)
			w.watched = s
			// With no retries in the SDK, every fault reaches the engine.
			c := w.StartController("--aws-max-retries=0", "--drain-period=50ms", "--poll-period=100ms")
			want := [3][]string{2: w.reference()}
			var faults []fault
			for _, toAWS := range []bool{true, false} {
				for n := range cycle(w, c, s, fault{toAWS: toAWS, how: "count"}, &want) {
					for _, how := range []string{"fail", "lose", "kill"} {
						faults = append(faults, fault{toAWS, how, n + 1})
					}
				}
			}
			if slices.Equal(want[0], want[1]) || slices.Equal(want[0], want[2]) {
				t.Fatalf("the state does not show what the subject does: %q", want)
			}
			if len(faults) < 6 {
				t.Fatalf("only %d faults are possible", len(faults))
			}
			rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
			faults = faults[:sized(2, len(faults))]
			t.Logf("seed %d: %d faults, each in a create, an update and a delete", *seed, len(faults))
			for _, f := range faults {
				cycle(w, c, s, f, &want)
			}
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
