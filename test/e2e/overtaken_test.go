package e2e

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// The API server checks for finalizers before it deletes, and not again if one is added in between.
func TestDeletionThatOvertakesTheFinalizerIsNotLost(t *testing.T) {
	w := newTrial(t)
	c := w.StartController()
	w.Apply(harness.Ingress("steady", "/>web"))
	w.AwaitSettled(3)
	began := w.reference()
	finalized, deleted := make(chan struct{}), make(chan struct{})
	var once sync.Once
	c.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method != http.MethodPatch || !strings.HasSuffix(r.URL.Path, "/ingresses/web") {
			next.ServeHTTP(rw, r)
			return
		}
		reply := httptest.NewRecorder()
		next.ServeHTTP(reply, r)
		once.Do(func() { close(finalized) })
		<-deleted
		maps.Copy(rw.Header(), reply.Header())
		rw.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(rw)
	})
	since := time.Now()
	w.Apply(harness.Ingress("web", "/>api"))
	<-finalized
	w.Patch("ingress/web", `{"metadata":{"finalizers":null}}`)
	w.Delete("ingress/web")
	close(deleted)
	w.AwaitGone(harness.Stack("ingress", "shop/web"))
	w.awaitState("AWS is as it began", began, func() {})
	if len(w.Calls(awssim.Filter{Operation: "CreateLoadBalancer", Since: since})) == 0 {
		t.Error("the deletion did not overtake the controller")
	}
}

// A controller that dies before it has seen its finalizer hold cannot tell that race from a finalizer removed by hand.
func TestOvertakenQueueIsDeletedOnlyWhileItIsNew(t *testing.T) {
	e := newEstate(t)
	c := e.StartController()
	overtake := func(e estate) (stack string) {
		held := e.Sim.Inject(awssim.Fault{Match: awssim.Filter{Operation: "CreateQueue"}, After: true, Hold: true})
		ref := e.declare("Queue/NAME", "queueName: NAME")
		awaitHit(t, held)
		c.Kill()
		held.Remove()
		e.Patch(ref, `{"metadata":{"finalizers":null}}`)
		e.Delete(ref)
		return harness.Stack("sqs-queue", e.expand("ACCOUNT/REGION/NAME"))
	}

	stack := overtake(e)
	since := time.Now()
	c.Crash()
	e.AwaitGone(stack)
	e.expectWrites(since, "DeleteQueue")

	e.name = uniqueName()
	stack = overtake(e)
	stored := e.Stacks()[0]
	stored.Status.Resources[0].Created = new(metav1.NewMicroTime(time.Now().Add(-time.Hour)))
	e.Must(e.Kube.Update(e.Ctx, &stored))
	since = time.Now()
	c.Crash()
	e.AwaitStack(stack, "Orphaned")
	e.expectWrites(since)
	e.expect(readQueue, "NAME")
}
