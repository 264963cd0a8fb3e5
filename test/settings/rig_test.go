// Package settings shows, for the load balancer sources, that no setting is without effect in silence and that none stays
// in silence when it is removed. It needs no API server.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/aws/elbv2"
	"github.com/moorline/moorline/internal/aws/shield"
	"github.com/moorline/moorline/internal/aws/wafv2"
	"github.com/moorline/moorline/internal/loadbalancer"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/reconcile"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/targets/binding"
	"github.com/moorline/moorline/internal/tenant"
	"github.com/moorline/moorline/test/offline"
	"github.com/moorline/moorline/test/walk"
)

func TestMain(m *testing.M) {
	// The walks make much garbage and keep little, so that collecting would take a third of their time.
	debug.SetGCPercent(800)
	m.Run()
}

type newSource = func(*loadbalancer.Environment) source.Source

var bindingKind = binding.Binding{}.Kind()

// rig translates the one stack of its manifests, and applies the result. It leaves bindings out of AWS.
type rig struct {
	*offline.World
	t     *testing.T
	stack *plan.Stack
	// names holds, by placeholder, what has been made in the account.
	names map[string]string
	// loaded are the manifests that the cluster holds, and last is their translation.
	loaded string
	last   source.Translation
}

func newRig(t *testing.T, of newSource, flags ...string) *rig {
	r := &rig{World: offline.New(t, of, flags...), t: t, names: map[string]string{}}
	r.Env.Options.BackendGroupID = r.Sim.Fixture().NodeSecurityGroupID
	kinds := slices.DeleteFunc(slices.Clone(r.Source.Kinds(plan.Location{})), func(d plan.Driver) bool { return d.Name == bindingKind })
	r.stack = &plan.Stack{Kinds: kinds, Now: time.Now}
	return r
}

var placeholder = regexp.MustCompile(`@(\w+)`)

// fill makes what each placeholder stands for, once.
func (r *rig) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		if r.names[name] == "" {
			r.names[name] = r.make(name[1:])
		}
		return r.names[name]
	})
}

func (r *rig) make(name string) string {
	api, fixture := ec2.NewFromConfig(r.AWS), r.Sim.Fixture()
	switch kind, which, _ := strings.Cut(name, "_"); kind {
	case "eip":
		out, err := api.AllocateAddress(r.t.Context(), &ec2.AllocateAddressInput{})
		r.Must(err)
		return *out.AllocationId
	case "group":
		out, err := api.CreateSecurityGroup(r.t.Context(), &ec2.CreateSecurityGroupInput{GroupName: &name, Description: &name, VpcId: &fixture.VPCID})
		r.Must(err)
		return *out.GroupId
	case "list":
		return r.Expand("${PREFIX_LIST_" + which + "}")
	case "store":
		return r.Sim.AddTrustStore(which+"store", r.Sim.RootPEM())
	case "private", "public":
		return fixture.Subnets[kind+"-"+which]
	}
	subnets, err := r.Env.Facts.EC2.Subnets(r.t.Context())
	r.Must(err)
	for _, s := range subnets {
		if s.ID == fixture.Subnets["private-a"] {
			v4, v6 := s.IPv4.Addr().As4(), strings.TrimSuffix(s.IPv6[0].Addr().String(), "::")
			return map[string]string{"ipv4": fmt.Sprintf("%d.%d.%d.99", v4[0], v4[1], v4[2]), "ipv6": v6 + "::99", "nat": v6 + ":7::/80"}[name]
		}
	}
	return ""
}

const secrets = `{apiVersion: v1, kind: Secret, metadata: {name: idp}, data: {clientID: c2hvcA==, clientSecret: c2VzYW1l}}`

// declare makes the manifests the desired state, or returns why they are refused.
func (r *rig) declare(manifests string) error {
	r.t.Helper()
	if manifests != r.loaded {
		r.Load(r.fill(manifests), secrets)
		r.loaded = manifests
	}
	ctx, id := r.t.Context(), "shop/web"
	group, err := r.Source.Members(ctx, id)
	if err == nil && len(group.Members) == 0 {
		id = "retail"
		group, err = r.Source.Members(ctx, id)
	}
	r.Must(err)
	if len(group.Members) == 0 {
		return errors.New("nothing is served")
	}
	for _, m := range group.Members {
		if m.Err != nil {
			return m.Err
		}
	}
	group.Identity.ClusterUID = "uid"
	r.last, err = r.Source.Translate(ctx, source.Request[json.RawMessage]{
		ID: id, Identity: group.Identity, Members: group.Members, Records: r.stack.Records, Ledger: tenant.NewLedger(nil), Need: offline.Need, Secret: r.Secret,
	})
	if err != nil {
		return err
	}
	inAWS := slices.DeleteFunc(slices.Clone(r.last.Resources), func(resource plan.Resource) bool { return resource.Spec.Kind() == bindingKind })
	r.stack.Desired = plan.Desired{Identity: group.Identity, Resources: inAWS}
	return nil
}

// translate is declare with its result as text.
func (r *rig) translate(manifests string) walk.Outcome {
	r.t.Helper()
	if err := r.declare(manifests); err != nil {
		return walk.Outcome{Effect: err.Error(), Refused: true}
	}
	out := walk.Outcome{Warnings: messages(r.last.Warnings)}
	for _, resource := range r.last.Resources {
		out.Effect += fmt.Sprintln(resource.Spec.Kind(), resource.Name, plan.Text(resource.Spec), plan.Text(resource.Tags))
	}
	// Two accounts give the same things different ids.
	for name, id := range r.names {
		if !strings.HasPrefix(id, "subnet-") {
			out.Effect = strings.ReplaceAll(out.Effect, id, name)
		}
	}
	return out
}

func messages(warnings []source.Warning) []string {
	return client.Map(warnings, func(w source.Warning) string { return w.Message })
}

// apply brings AWS in line, and returns the warnings about what lingers. They must be the same when the last write has
// been made as after a restart and a fresh look.
func (r *rig) apply(manifests string) []string {
	r.t.Helper()
	ctx := client.WithFence(r.t.Context(), func() error { return nil })
	var said []string
	for since, passes := (time.Time{}), 0; ; since, passes = time.Now(), passes+1 {
		r.Must(r.declare(manifests))
		p := r.stack.Prepare(ctx, since)
		r.stack.Intend(p, true)
		r.stack.Apply(ctx, p)
		lingering := messages(reconcile.WarningsOfLingering(r.last, r.stack.Lingering()))
		if len(p.Steps) == 0 && passes > 0 {
			if !slices.Equal(said, lingering) {
				r.t.Errorf("a fresh look turns %q into %q", said, lingering)
			}
			return lingering
		}
		failed := slices.ContainsFunc(p.Steps, func(s *plan.Step) bool { return s.Err != nil && !plan.IsWaiting(s.Err) })
		if failed || passes == 20 {
			r.t.Fatalf("no convergence:\n%s", p)
		}
		said = lingering
		r.restart()
	}
}

func (r *rig) restart() {
	r.stack = &plan.Stack{Kinds: r.stack.Kinds, Records: r.stack.Records, Now: time.Now}
}

// logBucket matches what AWS does not let be emptied, and what has no bearing once the log is off.
var logBucket = regexp.MustCompile(`(_logs\.s3\.bucket": )"[^"]*"`)

// inAWS reads all that the stack has, managed or not, with names in the place of ids.
func (r *rig) inAWS() string {
	observer := &plan.Stack{Kinds: r.stack.Kinds, Desired: r.stack.Desired, Records: slices.Clone(r.stack.Records), Now: time.Now}
	observer.Desired.Thorough = true
	main, _ := plan.Latest(r.stack.Records, elbv2.LoadBalancer{}.Kind(), loadbalancer.MainID)
	isALB := strings.Contains(main.ID, "/app/")
	lb := plan.RefTo[elbv2.LoadBalancer](loadbalancer.MainID)
	for _, spec := range []plan.Spec{wafv2.Association{LoadBalancer: lb}, shield.Protection{LoadBalancer: lb}} {
		isDeclared := slices.ContainsFunc(observer.Desired.Resources, func(r plan.Resource) bool { return r.Spec.Kind() == spec.Kind() })
		if isALB && !isDeclared {
			observer.Desired.Resources = append(slices.Clip(observer.Desired.Resources), plan.Resource{Name: loadbalancer.MainID, Spec: spec})
		}
	}
	if p := observer.Prepare(r.t.Context(), time.Now()); observer.Unreadable() {
		r.t.Fatalf("AWS cannot be read:\n%s", p)
	}
	var names, lines []string
	for _, f := range plan.Of[elbv2.TargetGroup](observer.Owned()) {
		names = append(names, f.ID, f.Name)
	}
	for _, record := range r.stack.Records {
		names = append(names, `"`+record.ID+`"`, record.Name)
	}
	byName := strings.NewReplacer(names...)
	for _, f := range observer.Owned() {
		// The footprint follows what is declared, and so would change with a setting that has no effect.
		spec, tags := f.Spec, maps.Clone(f.Tags)
		delete(tags, plan.FootprintTag)
		// A rule's number says only where it is among the others.
		if rule, isRule := spec.(elbv2.Rule); isRule {
			rule.Priority = 0
			spec = rule
		}
		// A set is sorted by its ids, and a group that is made again has another.
		if balancer, isBalancer := spec.(elbv2.LoadBalancer); isBalancer {
			balancer.SecurityGroups = client.Map(balancer.SecurityGroups, func(id plan.Ref) plan.Ref { return plan.Ref(byName.Replace(`"` + string(id) + `"`)) })
			spec = balancer
		}
		lines = append(lines, logBucket.ReplaceAllString(byName.Replace(plan.Text(spec)+plan.Text(tags)), `$1""`))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// live is a load balancer of some manifests, to which settings are added one at a time.
type live struct {
	*rig
	manifests, before string
}

func newLive(t *testing.T, of newSource, manifests string, flags ...string) *live {
	r := newRig(t, of, flags...)
	r.apply(manifests)
	return &live{r, manifests, r.inAWS()}
}

// checkRemoval adds a setting and takes it away again. It reports whether AWS is as before.
func (l *live) checkRemoval(name, with string) bool {
	l.t.Helper()
	l.apply(with)
	said := l.apply(l.manifests)
	return walk.Removed(l.t, name, l.before, l.inAWS(), said)
}
