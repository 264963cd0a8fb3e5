package e2e

// These tests are of edits that come before an object's status names its resource.

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// earlyObjects each have a slip that leads to another stack: a stray letter in the name, or else another region.
var earlyObjects = []struct {
	kind, spec, create string
	slip               []string
}{
	{"Queue", "queueName: NAME", "CreateQueue", []string{"region: eu-west-1"}},
	{"Role", plainRole, "CreateRole", nil},
	{"Policy", "name: NAME, path: /team/, policyDocument: '" + allowing("s3:GetObject", "*", false) + "'", "CreatePolicy", nil},
	{"Table", onDemandTable, "CreateTable", nil},
	{"Repository", "name: NAME", "CreateRepository", nil},
	{"User", "name: NAME", "CreateUser", nil},
	{"Subscription", plainSubscription, "Subscribe", []string{"region: eu-west-1"}},
}

// createUnreported has a controller create a resource and die before it can write some of what follows to Kubernetes.
func (e estate) createUnreported(c *harness.Controller, object, spec, create string, isLost func(path string) bool) {
	e.t.Helper()
	since, reached := time.Now(), make(chan struct{}, 1)
	c.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodGet || !isLost(r.URL.Path) || !slices.Contains(e.writes(since), create) {
			next.ServeHTTP(rw, r)
			return
		}
		select {
		case reached <- struct{}{}:
		default:
		}
		http.Error(rw, "injected", http.StatusInternalServerError)
	})
	defer c.Intercept(nil)
	e.declare(object, spec)
	select {
	case <-reached:
	case <-time.After(harness.Timeout):
		e.t.Fatalf("nothing was written to Kubernetes after %s", create)
	}
	c.Stop()
}

func TestEditBeforeTheStatusDoesNotPartAnObjectFromItsResource(t *testing.T) {
	all := newEstate(t)
	losses := map[string]func(string) bool{
		"status": func(path string) bool { return strings.Contains(path, ".services.k8s.aws/") },
		"status and Stack": func(path string) bool {
			return strings.Contains(path, ".services.k8s.aws/") || strings.Contains(path, "/stacks/")
		},
	}
	for _, o := range earlyObjects {
		for lost, isLost := range losses {
			all.scenario(o.kind+" without "+lost, func(t *testing.T, e estate) {
				object, mistyped := o.kind+"/NAME", o.spec
				if o.slip == nil {
					mistyped = strings.Replace(o.spec, "NAME", "NAME"+strayLetter, 1)
				}
				if o.kind == "Subscription" {
					e.byHand("sns CreateTopic Name=NAME")
				}
				c := e.StartController("--sources="+services[o.kind], "--reconcile-resources="+o.kind)
				defer c.Stop()
				e.createUnreported(c, object, o.spec, o.create, isLost)
				since := time.Now()
				ref := e.declare(object, mistyped, o.slip...)
				e.Patch(ref, `{"metadata":{"finalizers":null}}`)
				c.Start()
				e.await(ref, ackv1.Terminal, "Blocked", "AWS cannot change")
				e.declare(object, o.spec)
				e.synced(ref)
				if writes := e.Calls(awssim.Filter{Writes: true, Since: since}); len(writes) > 0 {
					t.Errorf("the slip led to %v", writes)
				}
			})
		}
	}
}

func TestDeletionAfterAnEditBeforeTheStatusIsNotLost(t *testing.T) {
	e := newEstate(t)
	c := e.StartController()
	e.createUnreported(c, "Role/NAME", plainRole, "CreateRole", func(path string) bool { return strings.HasSuffix(path, "/status") })
	ref := e.declare("Role/NAME", strings.Replace(plainRole, "NAME", "NAME"+strayLetter, 1))
	e.Delete(ref)
	slow := e.Sim.Inject(awssim.Fault{Match: awssim.Filter{Operation: "DeleteRole"}, Hold: true})
	c.Start()
	awaitHit(t, slow)
	e.Consistently("the object waits for its role", time.Second, func() error {
		_, err := harness.Get[resourceObject](e.World, ref)
		return err
	})
	slow.Remove()
	e.AwaitGone(ref)
	e.AwaitNoStacks()
	e.expectWrites(time.Time{}, "CreateRole", "DeleteRole")
}
