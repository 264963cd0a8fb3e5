// Package resources tests the kinds of S3, SQS, SNS, DynamoDB, ECR and IAM without an API server. Each test drives a
// plan.Stack against moto behind the simulator, under the policy of `moorline iam-policy`, and with a clock of its own
// by which AWS's slow states last about as long as they really do.
package resources

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"sigs.k8s.io/yaml"

	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/catalog"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/awssim/simtest"
	"github.com/moorline/moorline/internal/sandbox/moto"
)

var (
	server *moto.Server
	names  atomic.Int64
)

func TestMain(m *testing.M) {
	dir := simtest.Must(os.MkdirTemp("", "moto"))
	defer os.RemoveAll(dir)
	server = simtest.Must(moto.Start(context.Background(), filepath.Join(dir, "moto.log")))
	defer server.Stop()
	m.Run()
}

var delays = awssim.Delays{
	Propagation: 20 * time.Second, QueueRetention: 10 * time.Minute, TableChange: 30 * time.Second, Backfill: 10 * time.Minute, TimeToLive: 31 * time.Minute,
}

const controller = "controller"

// account is a simulated AWS. In its texts, NAME stands for a name that no other test uses, and ACCOUNT and REGION for its own.
type account struct {
	*simtest.AWS
	*moto.Services
	t    *testing.T
	ctx  context.Context
	name string
	pool *client.Pool
	at   plan.Location
	// clock is in nanoseconds since 1970.
	clock atomic.Int64
}

func newAccount(t *testing.T) *account {
	t.Parallel()
	a := &account{
		AWS: simtest.Start(t, awssim.Settings{Delays: delays}), t: t, name: fmt.Sprint("thing-", names.Add(1), "x"),
		ctx: client.WithFence(t.Context(), func() error { return nil }), at: plan.Location{Account: awssim.AccountID, Region: awssim.Region},
	}
	a.clock.Store(time.Now().UnixNano())
	a.Services = server.ServeWithClock(a.Sim, a.now)
	policy := catalog.Policy(catalog.Needs{Sources: []string{"s3", "sqs", "sns", "dynamodb", "ecr", "iam"}, TableReplicas: true})
	documents := client.Map(simtest.Must(policy.Split()), func(d catalog.Document) []byte { return simtest.Must(json.Marshal(d)) })
	a.must(a.Attach(controller, documents...))
	// On a busy machine, moto can take longer to load a service than one attempt at a read may last.
	a.pool = client.NewPool(a.ConfinedConfig(controller), awssim.AccountID, client.Options{RateMultiplier: 1e4, MaxRetries: 3})
	return a
}

// now moves on at every reading, as a real clock does.
func (a *account) now() time.Time { return time.Unix(0, a.clock.Add(int64(time.Microsecond))) }

func (a *account) wait(d time.Duration) { a.clock.Add(int64(d)) }

func (a *account) must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

func (a *account) expand(text string) string {
	return strings.NewReplacer("NAME", a.name, "ACCOUNT", a.at.Account, "REGION", a.at.Region).Replace(text)
}

// byHand is the configuration of somebody who is not the controller.
func (a *account) byHand() aws.Config { return a.Config("user") }

// inject fails the controller's next calls of an operation.
func (a *account) inject(operation, code string, times int) *awssim.Injection {
	return a.Inject(awssim.Fault{Match: awssim.Filter{Caller: controller, Operation: operation}, Code: code, Times: times})
}

// stack is one object's. Its specs are in YAML's flow style, with the field names of ACK.
type stack[S plan.Spec] struct {
	*account
	*plan.Stack
	// base is the part of the spec that stays the same.
	base string
	last *plan.Plan
	// checked is how many of the controller's writes have been looked at.
	checked int
}

func newStack[S plan.Spec](a *account, driver plan.Driver, base string) *stack[S] {
	s := &stack[S]{account: a, base: base, Stack: &plan.Stack{Kinds: []plan.Driver{driver}, Now: a.now, Lag: 1}}
	s.Desired.Identity = plan.Identity{ClusterUID: "uid", Lookup: a.name}
	s.newWrites()
	return s
}

func (s *stack[S]) declare(fields string, ignored ...string) *stack[S] {
	s.t.Helper()
	var spec S
	s.must(json.Unmarshal(simtest.Must(yaml.YAMLToJSON([]byte(s.expand("{"+s.base+", "+fields+"}")))), &spec))
	s.Desired.Resources = []plan.Resource{{Name: "main", Spec: spec, Ignore: ignored}}
	return s
}

func (s *stack[S]) tag(tags map[string]string) *stack[S] {
	s.Desired.Resources[0].Tags = tags
	return s
}

func (s *stack[S]) remove() *stack[S] {
	s.Desired.Resources = nil
	return s
}

// pass reconciles once, from fresh reads.
func (s *stack[S]) pass() *stack[S] {
	s.last = s.Prepare(s.ctx, s.now())
	s.Intend(s.last, true)
	s.Apply(s.ctx, s.last)
	return s
}

// isDone is what makes an object Ready, or lets a deleted one go.
func (s *stack[S]) isDone() bool {
	return !slices.ContainsFunc(s.last.Steps, func(step *plan.Step) bool { return !step.Done })
}

func (s *stack[S]) failure() error {
	for _, step := range s.last.Steps {
		if step.Err != nil && !plan.IsWaiting(step.Err) {
			return step.Err
		}
	}
	return nil
}

// until passes, ever less often, until something holds.
func (s *stack[S]) until(what string, holds func() bool) *stack[S] {
	s.t.Helper()
	for pause, passes := 3*time.Second, 0; passes < 40; pause, passes = min(pause*3/2, 5*time.Minute), passes+1 {
		if s.pass(); holds() {
			return s
		}
		s.wait(pause)
	}
	s.t.Fatalf("it never %s, after the writes %v:\n%s", what, operations(s.newWrites()), s.last)
	return s
}

// finish passes until all is done. Besides waiting, only failures of the given reasons may come on the way.
func (s *stack[S]) finish(allowed ...plan.Reason) *stack[S] {
	s.t.Helper()
	return s.until("is done", func() bool {
		s.t.Helper()
		if err := s.failure(); err != nil && !slices.Contains(allowed, plan.ReasonOf(err)) {
			s.t.Fatalf("it fails as %s:\n%s", plan.ReasonOf(err), s.last)
		}
		return s.isDone()
	})
}

// settle is finish, after which there must be nothing to do an hour later either.
func (s *stack[S]) settle(allowed ...plan.Reason) *stack[S] {
	s.t.Helper()
	s.finish(allowed...).wait(time.Hour)
	if len(s.pass().last.Steps) > 0 {
		s.t.Fatalf("it does not stay at rest:\n%s", s.last)
	}
	return s
}

// start brings the resource to where a test begins.
func (s *stack[S]) start(fields string, ignored ...string) *stack[S] {
	s.t.Helper()
	s.declare(fields, ignored...).settle().newWrites()
	return s
}

// fails passes until a step fails, which must be for the reason and with the words.
func (s *stack[S]) fails(reason plan.Reason, words ...string) *stack[S] {
	s.t.Helper()
	err := s.until("fails", func() bool { return s.failure() != nil }).failure()
	lacks := func(word string) bool { return !strings.Contains(err.Error(), word) }
	if plan.ReasonOf(err) != reason || slices.ContainsFunc(words, lacks) {
		s.t.Fatalf("it fails as %s with %q, want %s with %q", plan.ReasonOf(err), err, reason, words)
	}
	return s
}

// newWrites returns the controller's writes, refused ones too, since it was last asked.
func (s *stack[S]) newWrites() []awssim.Call {
	all := s.Calls(awssim.Filter{Caller: controller, Writes: true})
	writes := all[s.checked:]
	s.checked = len(all)
	return writes
}

func operations(calls []awssim.Call) []string {
	return client.Map(calls, func(c awssim.Call) string { return c.Operation })
}

// These are the writes that put a new field into a resource's footprint.
const (
	marks       = "TagResource " + plan.FootprintTag
	marksBucket = "PutBucketTagging " + plan.FootprintTag
	marksQueue  = "TagQueue " + plan.FootprintTag
)

// wrote checks the new writes. Each is given as its operation, followed by any words that its request has to have.
func (s *stack[S]) wrote(want ...string) *stack[S] {
	s.t.Helper()
	got := s.newWrites()
	if !slices.EqualFunc(got, want, func(call awssim.Call, text string) bool {
		words := strings.Fields(s.expand(text))
		return call.Operation == words[0] && hasWords(fmt.Sprint(call.Input), words[1:])
	}) {
		s.t.Fatalf("want the writes %q, got\n%s", want, strings.Join(client.Map(got, awssim.Call.String), "\n"))
	}
	return s
}

// hasWords reports whether text has each word, and none of those that start with "!".
func hasWords(text string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		word, unwanted := strings.CutPrefix(word, "!")
		return strings.Contains(text, word) == unwanted
	})
}

// found returns the resource as it was last read.
func (s *stack[S]) found() plan.Found[S] {
	s.t.Helper()
	found := plan.Of[S](s.Owned())
	if len(found) != 1 {
		s.t.Fatalf("the stack has %d resources", len(found))
	}
	return found[0]
}

// allowing returns a resource's policy for a principal, quoted for a spec.
func allowing(principal, action, resource string) string {
	if resource != "" {
		resource = fmt.Sprintf(`,"Resource":%q`, resource)
	}
	return fmt.Sprintf(`'{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":%q},"Action":%q%s}]}'`, principal, action, resource)
}

const root = "arn:aws:iam::ACCOUNT:root"
