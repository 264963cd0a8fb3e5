package kinds

// This file stands in for the engine. It drives the real source and a plan.Stack for each object, against moto behind
// the simulator, under the policy of `moorline iam-policy`, and with a clock by which AWS's slow states last minutes.

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/described"
	descriptions "github.com/moorline/moorline/internal/aws/kinds"
	"github.com/moorline/moorline/internal/catalog"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/awssim/simtest"
	"github.com/moorline/moorline/internal/sandbox/moto"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/sources/ack"
)

var (
	full    = flag.Bool("full", false, "undo every edit by hand, and not only each kind's first")
	server  *moto.Server
	samples []Sample
)

func TestMain(m *testing.M) {
	samples = simtest.Must(Samples("."))
	dir := simtest.Must(os.MkdirTemp("", "moto"))
	log := filepath.Join(dir, "moto.log")
	server = simtest.Must(moto.Start(context.Background(), log))
	defer server.Stop()
	if m.Run() == 0 {
		os.RemoveAll(dir)
	} else {
		fmt.Println("moto's log is", log)
	}
}

const (
	controller, person = "controller", "person"
	namespace          = "shop"
	clusterUID         = "uid"
)

var delays = awssim.Delays{Propagation: 2 * time.Second, TableChange: 30 * time.Second, ResourceChange: 3 * time.Minute}

// world is a cluster in memory and a simulated account.
type world struct {
	*simtest.AWS
	t    *testing.T
	kube client.Client
	// services bring about in AWS what no call can.
	services *moto.Services
	// sources are by who calls AWS through them, and by their names.
	sources map[string]map[string]source.Source
	// up are the objects that exist, in the order in which they came.
	up []*object
	// clock is in nanoseconds since 1970.
	clock *atomic.Int64
	// fence, if set, stands for the end of the controller's process.
	fence func() error
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{AWS: simtest.Start(t, awssim.Settings{Delays: delays}), t: t, clock: &atomic.Int64{}, sources: map[string]map[string]source.Source{}}
	// AWS dates what it makes by the real clock, which must not be behind the time of an intent.
	w.clock.Store(time.Now().AddDate(-1, 0, 0).UnixNano())
	w.services = server.ServeWithClock(w.Sim, w.now)
	w.attachPolicy()

	scheme := runtime.NewScheme()
	w.must(errors.Join(corev1.AddToScheme(scheme), ack.AddToScheme(scheme)))
	options, flags := &ack.Options{}, pflag.NewFlagSet("", pflag.ContinueOnError)
	options.AddFlags(flags)
	config := ack.Config{Options: options, Enabled: func(string) bool { return true }, Roles: &awsclient.Roles{}, Predecessors: &ack.Predecessors{}, Version: "test"}
	builder := fake.NewClientBuilder().WithScheme(scheme).WithObjectTracker(clienttesting.NewObjectTracker(scheme, serializer.NewCodecFactory(scheme).UniversalDecoder()))
	for _, src := range ack.Sources(config) {
		builder.WithStatusSubresource(src.Info().Watches[0].Object)
		for _, index := range src.Info().Indexes {
			builder.WithIndex(index.Object, index.Field, index.Values)
		}
	}
	w.kube = builder.WithObjects(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}).Build()
	config.Kube, config.Live = w.kube, w.kube
	for _, caller := range []string{controller, person} {
		// On a busy machine, moto can take longer to load a service than one attempt at a read may last.
		config.Pool, w.sources[caller] = awsclient.NewPool(w.ConfinedConfig(caller), awssim.AccountID, awsclient.Options{RateMultiplier: 1e4, MaxRetries: 3}), map[string]source.Source{}
		for _, src := range ack.Sources(config) {
			w.sources[caller][src.Info().Name] = src
		}
	}
	return w
}

// attachPolicy adds the descriptions' actions, so that a kind can be tried before the catalog has been generated.
func (w *world) attachPolicy() {
	policy := catalog.Policy(catalog.Needs{Sources: slices.DeleteFunc(catalog.Names(), isOfLoadBalancers)})
	for _, k := range descriptions.All() {
		policy.Statement = append(policy.Statement, catalog.Statement{Effect: "Allow", Action: k.Actions(), Resource: []string{"*"}})
	}
	documents := awsclient.Map(simtest.Must(policy.Split()), func(d catalog.Document) []byte { return simtest.Must(json.Marshal(d)) })
	w.must(w.Attach(controller, documents...))
}

func isOfLoadBalancers(name string) bool {
	return slices.Contains([]string{"ingress", "service", "gateway", "binding", "lattice"}, name)
}

// now moves on at every reading, as a real clock does.
func (w *world) now() time.Time       { return time.Unix(0, w.clock.Add(int64(time.Microsecond))) }
func (w *world) wait(d time.Duration) { w.clock.Add(int64(d)) }

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) ctx() context.Context {
	return awsclient.WithFence(w.t.Context(), func() error {
		if w.fence != nil {
			return w.fence()
		}
		return nil
	})
}

// object is one of the cluster's, with its stack.
type object struct {
	*world
	Sample
	stack     *plan.Stack
	inherited bool
	last      *plan.Plan
	// problem is what kept the last pass from translating or reporting, and warnings are what it would have said.
	problem  error
	warnings []string
	// changed and removed are the fields that updates have been for.
	changed, removed map[string]bool
	drifted          bool
	// hasWritten says that a pass has had more to write than a footprint.
	hasWritten bool
}

func (w *world) sample(name string) Sample {
	w.t.Helper()
	i := slices.IndexFunc(samples, func(s Sample) bool { return s.Object.GetName() == name })
	if i < 0 {
		w.t.Fatalf("no sample is called %s", name)
	}
	return samples[i]
}

func (w *world) named(name string) *object {
	if i := slices.IndexFunc(w.up, func(o *object) bool { return o.Object.GetName() == name }); i >= 0 {
		return w.up[i]
	}
	return nil
}

// need brings up the samples that are not up yet.
func (w *world) need(names ...string) {
	w.t.Helper()
	for _, name := range names {
		if w.named(name) == nil {
			w.create(w.sample(name)).settle()
		}
	}
}

// expand brings up what a document needs, and fills in its placeholders.
func (w *world) expand(d described.Document, except string) described.Document {
	w.t.Helper()
	w.need(slices.DeleteFunc(NamesIn(d), func(name string) bool { return name == except })...)
	expanded, complete := Expand(d, func(name string) described.Document { return w.named(name).get().Object })
	if !complete {
		w.t.Fatalf("an object lacks a value that %s needs", encode(d))
	}
	return expanded
}

// create applies a sample, after all that it needs.
func (w *world) create(s Sample) *object {
	w.t.Helper()
	w.need(s.Test.Needs...)
	obj := &unstructured.Unstructured{Object: w.expand(s.Object.Object, s.Object.GetName())}
	obj.SetNamespace(namespace)
	obj.SetUID(types.UID("uid-of-" + obj.GetName()))
	o := &object{world: w, Sample: s, changed: map[string]bool{}, removed: map[string]bool{}}
	if obj.GetAPIVersion() == "v1" {
		data := map[string][]byte{}
		for key, value := range described.Get[map[string]string](obj.Object, "stringData") {
			data[key] = []byte(value)
		}
		described.Document(obj.Object).Set("data", data)
	}
	w.must(w.kube.Create(w.ctx(), obj))
	w.up = append(w.up, o)
	return o
}

// get returns the object as it is stored, which is empty once it is gone.
func (o *object) get() *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(o.Object.GroupVersionKind())
	o.must(client.IgnoreNotFound(o.kube.Get(o.ctx(), client.ObjectKey{Namespace: namespace, Name: o.Object.GetName()}, obj)))
	return obj
}

func (o *object) isGone() bool { return o.get().GetName() == "" }

func (o *object) patch(patch described.Document) {
	o.t.Helper()
	apply := func(merge string) {
		o.must(o.kube.Patch(o.ctx(), o.typed(), client.RawPatch(types.MergePatchType, []byte(merge))))
	}
	before := o.get()
	apply(encode(o.expand(patch, o.Object.GetName())))
	// The fake client does not count generations as an API server does.
	if encode(before.Object["spec"]) != encode(o.get().Object["spec"]) {
		apply(fmt.Sprintf(`{"metadata": {"generation": %d}}`, before.GetGeneration()+1))
	}
}

func (o *object) source(caller string) source.Source {
	return o.sources[caller][strings.ToLower(strings.Replace(o.Kind(), ".", "-", 1))]
}

// typed is [object.get] in the type of its kind, which the fake client has to be given for a write.
func (o *object) typed() client.Object {
	o.t.Helper()
	obj := simtest.Must(o.kube.Scheme().New(o.Object.GroupVersionKind())).(client.Object)
	o.must(o.kube.Get(o.ctx(), client.ObjectKey{Namespace: namespace, Name: o.Object.GetName()}, obj))
	return obj
}

// member returns the object as its source sees it, and the id of its stack.
func (o *object) member() (source.Member[json.RawMessage], string) {
	o.t.Helper()
	src, typed := o.source(controller), o.typed()
	ids := src.Info().Watches[0].Stacks(o.ctx(), typed)
	id := ids[len(ids)-1]
	members := simtest.Must(src.Members(o.ctx(), id)).Members
	return members[slices.IndexFunc(members, func(m source.Member[json.RawMessage]) bool { return m.Object.GetName() == typed.GetName() })], id
}

func (o *object) newStack(caller string, at plan.Location, records []plan.Record) *plan.Stack {
	return &plan.Stack{Kinds: o.source(caller).Kinds(at), Now: o.now, Lag: 1, Records: records}
}

func (o *object) translate(m source.Member[json.RawMessage]) (source.Translation, error) {
	if m.Err != nil {
		return source.Translation{}, m.Err
	}
	var records []plan.Record
	if o.stack != nil {
		records = o.stack.Records
	}
	return o.source(controller).Translate(o.ctx(), source.Request[json.RawMessage]{
		Members: []source.Member[json.RawMessage]{m}, Location: m.Placement.Location, Records: records,
		Secret: func(key client.ObjectKey) (*corev1.Secret, error) {
			secret := &corev1.Secret{}
			return secret, o.kube.Get(o.ctx(), key, secret)
		},
	})
}

// prepare does all of a reconcile that comes before the writes. It returns false if there is nothing to plan.
func (o *object) prepare() (m source.Member[json.RawMessage], t source.Translation, ok bool) {
	o.t.Helper()
	m, id := o.member()
	if o.stack == nil {
		o.stack = o.newStack(controller, m.Placement.Location, nil)
		o.inherited = controllerutil.ContainsFinalizer(m.Object, m.Finalizer) && !m.Placement.FinalizerAmbiguous
	}
	desired := plan.Desired{Identity: m.Placement.Identity, Policy: plan.Policy{Paused: m.ReadOnly}}
	desired.ClusterUID, desired.Stack, desired.Inherited = clusterUID, id, o.inherited
	if m.Retain {
		desired.Retention = plan.RetainAll
	}
	if o.problem = nil; m.Object.GetDeletionTimestamp() == nil {
		if t, o.problem = o.translate(m); o.problem != nil {
			return m, t, false
		}
		desired.Resources = t.Resources
	}
	o.stack.Desired = desired
	o.last = o.stack.Prepare(o.ctx(), o.now())
	o.stack.Intend(o.last, !m.ReadOnly)
	if !o.last.Halted() && !m.ReadOnly && controllerutil.AddFinalizer(m.Object, m.Finalizer) {
		o.must(o.kube.Update(o.ctx(), m.Object))
	}
	return m, t, true
}

// pass reconciles once, from fresh reads.
func (o *object) pass() {
	o.t.Helper()
	m, t, ok := o.prepare()
	if !ok {
		return
	}
	o.hasWritten = o.hasWritten || writesMoreThanAFootprint(o.last)
	o.stack.Apply(o.ctx(), o.last)
	o.warnings = awsclient.Map(t.Warnings, func(w source.Warning) string { return w.Message })
	for _, step := range o.last.Steps {
		o.drifted = o.drifted || step.Drift
		for _, c := range step.Changes {
			if step.Op == plan.Modify && !c.Drift {
				o.changed[c.Field] = true
				o.removed[c.Field] = o.removed[c.Field] || !described.Document(o.get().Object).Has("spec."+c.Field)
			}
		}
	}
	outcome := source.MemberOutcome{Membership: m.Membership, Ready: o.isDone(), Served: !o.last.Halted() && !m.ReadOnly, Problem: o.failure()}
	if outcome.Problem != nil {
		outcome.Reason = string(plan.ReasonOf(outcome.Problem))
	}
	if m.Object.GetDeletionTimestamp() != nil && o.isDone() {
		controllerutil.RemoveFinalizer(m.Object, m.Finalizer)
		o.must(o.kube.Update(o.ctx(), m.Object))
		return
	}
	o.problem = o.source(controller).Report(o.ctx(), source.Outcome{
		Location: m.Placement.Location, Members: []source.MemberOutcome{outcome}, Translation: t, Records: o.stack.Records, Found: o.stack.Owned(),
	})
}

func isDone(p *plan.Plan) bool {
	return !slices.ContainsFunc(p.Steps, func(step *plan.Step) bool { return !step.Done && !step.ReportOnly })
}

func failureOf(p *plan.Plan) error {
	for _, step := range p.Steps {
		if step.Err != nil && !plan.IsWaiting(step.Err) {
			return step.Err
		}
	}
	return nil
}

// isDone is what makes an object Ready, or lets a deleted one go.
func (o *object) isDone() bool { return o.problem == nil && isDone(o.last) }

func (o *object) failure() error {
	if o.problem != nil {
		return o.problem
	}
	return failureOf(o.last)
}

// until takes a step, ever less often, until that reports success.
func (o *object) until(what string, step func() bool) {
	o.t.Helper()
	for pause, passes := 3*time.Second, 0; passes < 30; pause, passes = min(pause*8, 10*time.Minute), passes+1 {
		if step() {
			return
		}
		o.wait(pause)
	}
	o.fatalf("it never %s", what)
}

func (o *object) fatalf(format string, args ...any) {
	o.t.Helper()
	calls := o.Calls(awssim.Filter{Where: func(c awssim.Call) bool { return c.Write || c.ErrorCode != "" }})
	lines := awsclient.Map(calls[max(0, len(calls)-6):], func(c awssim.Call) string { return fmt.Sprintf("%.700s ...%s", c, c.ErrorCode) })
	o.t.Fatalf("%s: %s\nthe last plan:\n%.3000v\nthe last writes and failed calls:\n%s", o.Object.GetName(), fmt.Sprintf(format, args...), o.last, strings.Join(lines, "\n"))
}

// finish passes until all is done. Nothing but waiting may come on the way.
func (o *object) finish() {
	o.t.Helper()
	o.until("is done", func() bool {
		o.t.Helper()
		if o.pass(); o.failure() != nil {
			o.fatalf("it fails as %s: %v", plan.ReasonOf(o.failure()), o.failure())
		}
		return o.isDone()
	})
}

// settle is finish, after which there must be nothing to do an hour later either.
func (o *object) settle() {
	o.t.Helper()
	if o.Object.GetAPIVersion() == "v1" {
		return
	}
	o.finish()
	// The status and the spec that a pass has written can change what the next one finds.
	if len(o.warnings) > 0 || o.stack.Desired.Paused {
		o.finish()
	}
	o.wait(time.Hour)
	if o.pass(); o.problem != nil || len(o.last.Steps) > 0 {
		o.fatalf("it does not stay at rest: %v", o.problem)
	}
	if len(o.warnings) > 0 {
		o.fatalf("it has the warnings %q", o.warnings)
	}
}

// writesDuring returns the controller's writes that AWS has accepted.
func (w *world) writesDuring(do func()) []awssim.Call {
	w.t.Helper()
	accepted := awssim.Filter{Caller: controller, Writes: true, Where: func(c awssim.Call) bool { return c.ErrorCode == "" }}
	before := len(w.Calls(accepted))
	do()
	return w.Calls(accepted)[before:]
}

// writesMoreThanAFootprint tells a plan that changes a resource from one that only notes what is declared of it.
func writesMoreThanAFootprint(p *plan.Plan) bool {
	return slices.ContainsFunc(p.Steps, func(step *plan.Step) bool {
		isFootprint := len(step.Changes) == 1 && step.Changes[0].Field == "tags."+plan.FootprintTag
		return step.Takeable() && !isFootprint
	})
}

// remove deletes the object, and waits until it is gone.
func (o *object) remove() {
	o.t.Helper()
	o.must(o.kube.Delete(o.ctx(), o.get()))
	if !o.isGone() {
		o.finish()
	}
	o.up = slices.DeleteFunc(o.up, func(other *object) bool { return other == o })
}
