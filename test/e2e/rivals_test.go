package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

// declareAs applies a subject's first version under another namespace and name, and returns the reference to it.
func (e estate) declareAs(s subject, namespace, name string, annotations map[string]string) string {
	e.t.Helper()
	e.Apply(harness.Edited(e.expand(s.versions[0]), func(obj *unstructured.Unstructured) {
		obj.SetNamespace(namespace)
		obj.SetName(e.expand(name))
		obj.SetAnnotations(annotations)
	}))
	kind, _, _ := strings.Cut(s.ref, "/")
	return kind + "/" + namespace + "/" + e.expand(name)
}

// forEachResourceKind runs a scenario for all the kinds at once, each with a NAME of its own and what it needs in AWS.
func (e estate) forEachResourceKind(name string, test func(estate, subject)) {
	scenarios := map[string]func(*testing.T, *harness.World){}
	for _, s := range resourceSubjects {
		scenarios[name+"/"+s.source] = func(t *testing.T, w *harness.World) {
			own := estate{w, t, uniqueName()}
			if s.byHand != nil {
				s.byHand(&trial{World: w, t: t, estate: own})
			}
			test(own, s)
		}
	}
	sideBySide(e.t.(*testing.T), e.World, scenarios)
}

func (e estate) inConflict(ref string) bool {
	obj, err := harness.Get[resourceObject](e.World, ref)
	e.Must(err)
	return slices.ContainsFunc(obj.Status.Conditions, func(c ackv1.Condition) bool {
		return c.Type == ackv1.Terminal && c.Status == metav1.ConditionTrue && c.Reason == "Conflict"
	})
}

// awaitRefusedRival waits until the rival is in conflict. The incumbent never is.
func (e estate) awaitRefusedRival(incumbent, rival string) {
	e.t.Helper()
	awaitWhile(e.World, incumbent+" keeps its resource", func() error {
		if e.inConflict(incumbent) {
			return fmt.Errorf("it has lost it to %s", rival)
		}
		return nil
	}, rival+" is refused", func() error {
		if !e.inConflict(rival) {
			return errors.New("it is not")
		}
		return nil
	})
}

func (e estate) expectOnlyTagsWritten(since time.Time) {
	e.t.Helper()
	e.Must(unwritten(e.World, awssim.Filter{Since: since, Resource: e.name, Where: isNotTagging})())
}

// expectCopyIsHarmless restores a copy of an object into another namespace, and deletes that again.
func (e estate) expectCopyIsHarmless(original string, withStatus bool) {
	e.t.Helper()
	since, backup := time.Now(), e.Backup(original)
	backup.SetNamespace("restored")
	if !withStatus {
		delete(backup.Object, "status")
	}
	e.Restore(backup)
	kind, _, _ := strings.Cut(original, "/")
	restored := kind + "/restored/" + backup.GetName()
	e.awaitRefusedRival(original, restored)
	e.remove(restored)
	e.synced(original)
	e.expectOnlyTagsWritten(since)
}

// expectDeletionRemoves shows that an object holds its resource: deleting the one removes the other.
func (e estate) expectDeletionRemoves(s subject, ref string) {
	e.t.Helper()
	if len(s.inMoto(e)) == 0 {
		e.t.Fatalf("the resource of %s is gone too early", ref)
	}
	e.remove(ref)
	if left := s.inMoto(e); len(left) > 0 {
		e.t.Errorf("%s has left %q", ref, left)
	}
}

// rebuildStackOf loses the Stack that has an object as its member, and waits for the next.
func (e estate) rebuildStackOf(ref string) {
	e.t.Helper()
	uid := e.await(ref, ackv1.Ready).Metadata.UID
	for _, stack := range e.Stacks() {
		if len(stack.Status.Members) > 0 && stack.Status.Members[0].UID == uid {
			e.LoseStack("stacks.moorline.dev/" + stack.Name)
			e.AwaitStack("stacks.moorline.dev/"+stack.Name, "Ready")
			return
		}
	}
	e.t.Fatalf("%s is in no Stack", ref)
}

func TestRestoredCopyIsARivalAndItsDeletionDeletesNothing(t *testing.T) {
	e := newEstate(t)
	e.namespace("restored", "")
	e.byHand(`dynamodb CreateTable {"TableName":"NAME","BillingMode":"PAY_PER_REQUEST","KeySchema":[{"AttributeName":"id","KeyType":"HASH"}],"AttributeDefinitions":[{"AttributeName":"id","AttributeType":"S"}]}`,
		`dynamodb PutItem {"TableName":"NAME","Item":{"id":{"S":"order-1"}}}`)
	inherited := e.leftByACK("Table/NAME", plainTable+", billingMode: PAY_PER_REQUEST", tableARN)
	e.StartController(quickChecks)

	t.Run("taken over from ACK", func(t *testing.T) {
		e := estate{e.With(t), t, e.name}
		e.await(inherited, ackv1.Ready)
		e.expectCopyIsHarmless(inherited, false)
		e.expectCopyIsHarmless(inherited, true)
		e.expect(`dynamodb Scan {"TableName":"NAME"}`, "order-1")
	})
	e.forEachResourceKind("made here", func(e estate, s subject) {
		original := e.declareAs(s, harness.Namespace, "NAME", nil)
		e.await(original, ackv1.Ready)
		e.expectCopyIsHarmless(original, false)
		e.expectCopyIsHarmless(original, true)
		e.rebuildStackOf(original)
		e.expectCopyIsHarmless(original, false)
		e.expectDeletionRemoves(s, original)
	})
}

func TestRenamedOrMovedObjectInheritsTheResource(t *testing.T) {
	e := newEstate(t)
	e.namespace("elsewhere", "")
	e.StartController()
	e.forEachResourceKind("handed on", func(e estate, s subject) {
		holder := e.declareAs(s, harness.Namespace, "NAME", nil)
		e.await(holder, ackv1.Ready)
		since := time.Now()
		handTo := func(heir string) {
			e.t.Helper()
			e.remove(holder)
			e.await(heir, ackv1.Ready)
			e.expectOnlyTagsWritten(since)
			holder = heir
		}

		renamed := e.declareAs(s, harness.Namespace, "NAME-renamed", nil)
		e.awaitRefusedRival(holder, renamed)
		handTo(renamed)
		// A GitOps tool prunes the old object without waiting for the new one's status.
		handTo(e.declareAs(s, "elsewhere", "NAME", nil))
		handTo(e.declareAs(s, "elsewhere", "NAME-adopting", map[string]string{ackv1.AdoptionPolicyAnnotation: "adopt-or-create"}))
		e.expectDeletionRemoves(s, holder)
	})
}
