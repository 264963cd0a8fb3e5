package kinds

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/described"
	descriptions "github.com/moorline/moorline/internal/aws/kinds"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
)

func TestEveryKindThroughItsLife(t *testing.T) {
	for _, service := range descriptions.Services {
		if len(service.Kinds) == 0 {
			continue
		}
		t.Run(service.Name, func(t *testing.T) {
			w := newWorld(t)
			w.services.AllowLegacyReplicas(true)
			for _, k := range service.Kinds {
				t.Run(k.Name, func(t *testing.T) {
					outer := w.t
					defer func() { w.t = outer }()
					w.t = t
					w.live(k)
				})
			}
			if !t.Failed() {
				w.deleteAllAtOnce()
			}
			for _, refused := range w.Refusals() {
				t.Errorf("the IAM policy does not allow %s", refused.Action)
			}
		})
	}
}

// live takes each sample of a kind through its life, and expects their edits together to reach every field.
func (w *world) live(k *described.Kind) {
	w.must(k.Check())
	changed, removed, isTested := map[string]bool{}, map[string]bool{}, false
	for _, s := range samples {
		if s.Kind() != k.String() || s.Test.Against == "" {
			continue
		}
		if w.named(s.Object.GetName()) != nil {
			w.t.Fatalf("%s is up already for an earlier kind; list its kind first, or give that one an object of its own", s.Object.GetName())
		}
		l := life{w.create(s), k}
		l.run()
		maps.Copy(changed, l.changed)
		maps.DeleteFunc(l.removed, func(_ string, was bool) bool { return !was })
		maps.Copy(removed, l.removed)
		isTested = true
	}
	if !isTested {
		w.t.Fatal("it has no sample that says what it is tested against")
	}
	for _, f := range k.Facts() {
		if !f.Fixed && !f.Option && !changed[f.Path] {
			w.t.Errorf("no edit changes %s", f.Path)
		}
		if f.Resets && !removed[f.Path] {
			w.t.Errorf("no edit removes %s", f.Path)
		}
	}
}

// life is one sample on its way.
type life struct {
	*object
	kind *described.Kind
}

func (l life) run() {
	defer func() {
		if l.t.Failed() {
			l.t.Logf("the spec was %s", encode(l.get().Object["spec"]))
		}
	}()
	l.createThroughAKill()
	l.restart()
	l.deleteByHand()
	l.retag()
	l.edit()
	l.retainAndAdopt()
}

func (l life) expectNoWrite(what string, do func()) {
	l.t.Helper()
	isTagging := func(c awssim.Call) bool { return strings.Contains(strings.ToLower(c.Operation), "tag") }
	writes := slices.DeleteFunc(l.writesDuring(do), isTagging)
	// Without a record, nothing tells whether AWS has a secret.
	hasSecret := slices.ContainsFunc(l.stack.Desired.Resources, func(r plan.Resource) bool { return strings.Contains(plan.Text(r.Spec), "(secret)") })
	if len(writes) > 0 && !hasSecret {
		l.fatalf("%s has made the call %s", what, writes[0].Operation)
	}
}

// createThroughAKill ends the controller as soon as its first write has taken effect.
func (l life) createThroughAKill() {
	writes := l.writesDuring(func() {
		if _, _, ok := l.prepare(); !ok {
			l.fatalf("it cannot be translated: %v", l.problem)
		}
		stored, allowed := slices.Clone(l.stack.Records), 1
		l.fence = func() error {
			if allowed--; allowed < 0 {
				return errors.New("killed")
			}
			return nil
		}
		l.stack.Apply(l.ctx(), l.last)
		if err := failureOf(l.last); err != nil && allowed >= 0 {
			l.fatalf("it fails as %s: %v", plan.ReasonOf(err), err)
		}
		m, _ := l.member()
		l.fence, l.stack = nil, l.newStack(controller, m.Placement.Location, stored)
		l.settle()
	})
	if len(writes) == 0 {
		l.fatalf("nothing was created")
	}
	isRepeat := func(c awssim.Call) bool { return c.Operation == writes[0].Operation }
	if slices.ContainsFunc(writes[1:], isRepeat) && !l.Test.CreateRepeats {
		l.fatalf("%s was called again after a kill", writes[0].Operation)
	}
	if described.Document(l.get().Object).Text("status.ackResourceMetadata.id") != l.id() {
		l.fatalf("the status does not name %s: %s", l.id(), encode(l.get().Object["status"]))
	}
}

func (l life) id() string { return l.stack.Owned()[0].ID }

// restart loses the Stack, as at a take-over from ACK, whose status has no id of ours.
func (l life) restart() {
	before := l.id()
	l.must(l.kube.Status().Patch(l.ctx(), l.typed(), client.RawPatch(types.MergePatchType, []byte(`{"status":{"ackResourceMetadata":{"id":null}}}`))))
	l.stack = nil
	if l.expectNoWrite("a take-over", l.settle); l.id() != before {
		l.fatalf("it had %s, and has %s after a take-over", before, l.id())
	}
}

// byHand has somebody else bring the resource to another state, and reports whether that took a write.
func (l life) byHand(resources []plan.Resource) (wrote bool) {
	l.t.Helper()
	m, _ := l.member()
	stack := l.newStack(person, m.Placement.Location, nil)
	stack.Desired = plan.Desired{Identity: l.stack.Desired.Identity, Resources: slices.Clone(resources)}
	stack.Desired.Inherited, stack.Desired.Disposal.SkipBackup = true, true
	for i := range stack.Desired.Resources {
		for _, f := range l.kind.Facts() {
			// A field that has gone back to its default is left to others from then on.
			isLeft := f.Resets && !f.Owned && described.Document(l.get().Object).At("spec."+f.Path) == nil
			if f.Hidden || isLeft {
				stack.Desired.Resources[i].Ignore = append(slices.Clip(stack.Desired.Resources[i].Ignore), f.Path)
			}
		}
	}
	before, claimed := len(l.Calls(byPerson)), l.asClaimed()
	defer func() { l.expectEventsToName(claimed, l.Calls(byPerson)[before:]) }()
	l.until("is changed by hand", func() bool {
		l.last = stack.Prepare(l.ctx(), l.now())
		stack.Intend(l.last, true)
		wrote = wrote || writesMoreThanAFootprint(l.last)
		if stack.Apply(l.ctx(), l.last); failureOf(l.last) != nil {
			l.fatalf("a change by hand fails: %v", failureOf(l.last))
		}
		return isDone(l.last)
	})
	l.wait(time.Hour)
	return wrote
}

func (l life) expectHealing(what string) {
	l.t.Helper()
	l.drifted = false
	if writes := l.writesDuring(l.settle); len(writes) == 0 {
		l.fatalf("%s was not put right", what)
	}
}

func (l life) deleteByHand() {
	before := l.id()
	if !l.byHand(nil) {
		l.fatalf("there was nothing to delete by hand")
	}
	l.expectHealing("a deletion by hand")
	if len(l.kind.States.Scheduled) > 0 && l.id() != before {
		l.fatalf("%s was made although %s could be restored", l.id(), before)
	}
}

func (l life) retag() {
	if l.kind.Tags == nil {
		return
	}
	tag := func(tags map[string]string) {
		spec := described.Document{"tags": nil}
		l.kind.SetTags(spec, tags)
		l.patch(described.Document{"spec": described.Document{"tags": nil}})
		l.patch(described.Document{"spec": spec})
	}
	if l.kind.Schema().Spec.Members["tags"] != nil {
		tag(map[string]string{"team": "shop", "stage": "test"})
		l.finish()
		tag(map[string]string{"team": "till"})
		l.finish()
		if tags := l.stack.Owned()[0].Tags; tags["team"] != "till" || tags["stage"] != "" {
			l.fatalf("it has the tags %v", tags)
		}
	}
	other := slices.Clone(l.stack.Desired.Resources)
	other[0].Tags = maps.Clone(other[0].Tags)
	other[0].Tags["services.k8s.aws/namespace"] = "another"
	l.byHand(other)
	if l.expectHealing("a tag that was changed by hand"); !l.drifted {
		l.fatalf("a tag that was changed by hand was not taken for drift")
	}
}

// edit makes each edit, and undoes it by hand.
func (l life) edit() {
	id, hasDrifted := l.id(), false
	for i, e := range l.Test.Edits {
		before := l.stack.Desired.Resources
		l.patch(described.Document{"spec": e.Spec})
		l.expectRemovalsWithoutTheStack()
		l.hasWritten = false
		writes := l.writesDuring(l.settle)
		if len(writes) == 0 || !l.hasWritten {
			l.fatalf("edit %d has made no call", i)
		}
		// Somebody could make the same calls by hand.
		l.expectEventsToName(l.asClaimed(), writes)
		isDue := *full || !hasDrifted
		if isDue && !e.OneWay && l.byHand(before) {
			if l.expectHealing("an edit that was undone by hand"); !l.drifted {
				l.fatalf("undoing edit %d by hand was not taken for drift", i)
			}
			hasDrifted = true
		}
	}
	if l.id() != id {
		l.fatalf("the edits have replaced %s with %s", id, l.id())
	}
	if strings.Contains(encode(l.stack.Records)+encode(l.get().Object), "hunter2") {
		l.fatalf("a secret is in the records or the object")
	}
}

// expectRemovalsWithoutTheStack checks that the edit at hand would reset the same fields if the Stack were lost.
func (l life) expectRemovalsWithoutTheStack() {
	spec := described.Document(l.get().Object)
	removals := func(stack *plan.Stack) (fields []string) {
		o := *l.object
		o.stack = stack
		if _, _, ok := o.prepare(); !ok {
			l.fatalf("it cannot be translated: %v", o.problem)
		}
		for _, step := range o.last.Steps {
			for _, c := range step.Changes {
				if !c.IsTag() && !spec.Has("spec."+c.Field) {
					fields = append(fields, c.Field)
				}
			}
		}
		return fields
	}
	if want := removals(l.stack); len(want) > 0 {
		if got := removals(nil); !slices.Equal(got, want) {
			l.fatalf("an edit resets %q, and without the Stack %q", want, got)
		}
	}
}

func (l life) retainAndAdopt() {
	id, last := l.id(), l.Sample
	last.Object = l.Object.DeepCopy()
	last.Object.Object["spec"] = l.get().Object["spec"]
	l.patch(described.Document{"metadata": described.Document{"annotations": described.Document{ackv1.DeletionPolicyAnnotation: "retain"}}})
	l.expectNoWrite("a release", l.remove)
	l.wait(time.Hour)

	if len(l.kind.Identifying()) > 0 {
		stranger := l.create(last)
		if stranger.pass(); plan.ReasonOf(stranger.failure()) != plan.Conflict {
			stranger.fatalf("an object that does not ask to adopt gets %v, and no conflict", stranger.failure())
		}
		stranger.remove()
	}

	fields, parts := map[string]string{}, strings.SplitN(id, "|", len(l.kind.Key))
	for i, part := range parts {
		fields[l.kind.AdoptionKeys()[i]] = part
	}
	bare := last
	bare.Object = last.Object.DeepCopy()
	delete(bare.Object.Object, "spec")
	annotations := map[string]string{ackv1.AdoptionPolicyAnnotation: "adopt", ackv1.AdoptionFieldsAnnotation: encode(fields)}
	maps.Copy(annotations, last.Object.GetAnnotations())
	bare.Object.SetAnnotations(annotations)
	heir := life{l.create(bare), l.kind}
	if heir.expectNoWrite("an adoption", heir.settle); heir.id() != id || heir.get().GetAnnotations()[ackv1.AdoptedAnnotation] != "true" {
		heir.fatalf("it has adopted %s in place of %s, with the annotations %v", heir.id(), id, heir.get().GetAnnotations())
	}
	heir.delete()
}

// delete also lifts a protection, which must first have kept the resource.
func (l life) delete() {
	if field := l.kind.Protection; field != "" && described.Document(l.get().Object).Has("spec."+field) {
		lifted := described.Document{}
		lifted.Set("spec."+field, false)
		l.patch(lifted)
		l.settle()
	}
	m, _ := l.member()
	witness := l.newStack(person, m.Placement.Location, nil)
	witness.Desired.Identity = l.stack.Desired.Identity
	witness.Desired.Inherited = true
	l.remove()
	l.wait(time.Hour)
	if l.last = witness.Prepare(l.ctx(), l.now()); len(l.last.Steps) > 0 {
		l.fatalf("it is still there after its object has gone")
	}
}

// deleteAllAtOnce deletes what the samples needed, and reconciles the objects that others depend on first.
func (w *world) deleteAllAtOnce() {
	for _, o := range w.up {
		w.must(w.kube.Delete(w.ctx(), o.get()))
	}
	if len(w.up) == 0 {
		return
	}
	w.up[0].until("goes, with all the others", func() bool {
		w.up = slices.DeleteFunc(w.up, (*object).isGone)
		for _, o := range w.up {
			if o.pass(); o.failure() != nil && plan.ReasonOf(o.failure()) != plan.Blocked {
				o.fatalf("its deletion fails: %v", o.failure())
			}
		}
		w.t.Log("left:", awsclient.Map(w.up, func(o *object) string { return o.Object.GetName() }))
		return len(w.up) == 0
	})
}
