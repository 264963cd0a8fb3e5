package engine

// This file reads what a decision rests on. It writes nothing, so that the controller and `moorline plan` share it.

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/claim"
	"github.com/moorline/moorline/internal/kube"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/reconcile"
	"github.com/moorline/moorline/internal/source"
)

// listing is one stack as the cache shows it: its Stack, and the objects that its source lists.
type listing struct {
	*Settings
	src    source.Source
	info   source.Info
	key    source.Key
	stored *moorlinev1.Stack
	group  source.Group[json.RawMessage]
}

func (s *Settings) list(ctx context.Context, src source.Source, key source.Key, stored *moorlinev1.Stack) (*listing, error) {
	group, err := src.Members(ctx, key.ID)
	if err != nil {
		return nil, err
	}
	group.Members = reconcile.Involved(group, stored)
	return &listing{Settings: s, src: src, info: src.Info(), key: key, stored: stored, group: group}, nil
}

// facts adds to the listed objects those that are only on record, and reads whatever their going may depend on.
func (s *listing) facts(ctx context.Context, records []plan.Record) (reconcile.Facts, error) {
	facts := reconcile.Facts{
		Policy: s.Policy, Now: time.Now(), Key: s.key, Info: s.info, Group: s.group, Kinds: s.src.Kinds(s.Locate(plan.Location{})),
		Stored: s.stored, Records: records,
	}
	listed := map[string]bool{}
	for _, m := range s.group.Members {
		kind, err := s.Kube.GroupVersionKindFor(m.Object)
		if err != nil {
			return facts, err
		}
		facts.Objects, listed[m.Name()] = append(facts.Objects, reconcile.Object{Member: m, Name: m.Name(), Kind: kind}), true
	}
	for _, record := range s.stored.Status.Members {
		if listed[reconcile.NameOf(record)] {
			continue
		}
		obj, err := s.findUnlisted(ctx, record)
		if err != nil {
			return facts, err
		}
		facts.Objects = append(facts.Objects, obj)
	}
	for i := range facts.Objects {
		if err := s.lookIntoDeparture(ctx, &facts.Objects[i]); err != nil {
			return facts, err
		}
		if err := s.lookIntoArrival(ctx, &facts.Objects[i]); err != nil {
			return facts, err
		}
		if err := s.findHolder(ctx, &facts.Objects[i]); err != nil {
			return facts, err
		}
		if err := s.findForwarders(ctx, &facts.Objects[i]); err != nil {
			return facts, err
		}
	}
	if err := s.addRules(ctx, facts.Objects); err != nil {
		return facts, err
	}
	return facts, s.confirmUnlisted(ctx, facts.Objects[len(s.group.Members):])
}

// addRules gives each object that exists the operator's rules for its namespace.
func (s *listing) addRules(ctx context.Context, objects []reconcile.Object) error {
	tenants, err := kube.ReadTenants(ctx, s.Kube)
	for i := 0; i < len(objects) && err == nil; i++ {
		obj := &objects[i]
		if obj.Object != nil {
			obj.Rules, err = tenants.RulesOf(ctx, obj.Object.GetNamespace())
		}
	}
	return err
}

// confirmUnlisted asks the source again. An edit that was undone after it listed the members would otherwise make an
// object that names this very stack look like one that has gone elsewhere.
func (s *listing) confirmUnlisted(ctx context.Context, unlisted []reconcile.Object) error {
	existing := map[string]bool{}
	for _, obj := range unlisted {
		if obj.Object != nil {
			existing[obj.Name] = true
		}
	}
	if len(existing) == 0 {
		return nil
	}
	again, err := s.list(ctx, s.src, s.key, s.stored)
	if err == nil && slices.ContainsFunc(again.group.Members, func(m source.Member[json.RawMessage]) bool { return existing[m.Name()] }) {
		return kube.ErrCacheBehind
	}
	return err
}

// findUnlisted finds out what became of a recorded member that its source no longer returns.
func (s *listing) findUnlisted(ctx context.Context, record moorlinev1.Member) (reconcile.Object, error) {
	obj := reconcile.Object{Name: reconcile.NameOf(record), Kind: schema.FromAPIVersionAndKind(record.APIVersion, record.Kind)}
	obj.Unlisted = true
	empty, err := s.Kube.Scheme().New(obj.Kind)
	if err != nil {
		return obj, err
	}
	live, err := s.readLive(ctx, record)
	if err != nil {
		return obj, err
	}
	if live == nil {
		obj.StandIn = empty.(client.Object)
		obj.StandIn.SetNamespace(record.Namespace)
		obj.StandIn.SetName(record.Name)
		obj.StandIn.SetUID(record.UID)
		obj.StandIn.SetCreationTimestamp(ptr.Deref(record.Created, metav1.Time{}))
		return obj, nil
	}
	// That the source leaves the object out means something only if the cache has its latest version.
	cached := empty.(client.Object)
	if err := s.Kube.Get(ctx, client.ObjectKeyFromObject(live), cached); client.IgnoreNotFound(err) != nil {
		return obj, err
	}
	if cached.GetResourceVersion() != live.ResourceVersion {
		return obj, kube.ErrCacheBehind
	}
	former := source.Membership{Object: cached, Finalizer: record.Finalizer, Auxiliary: record.Finalizer == "", Retain: record.Retain}
	obj.Membership, err = s.src.Explain(ctx, s.key.ID, source.Member[json.RawMessage]{Membership: former, Input: json.RawMessage(record.LastGoodInput)})
	return obj, err
}

// readLive reads a recorded member past the cache, and returns nil if it is gone.
func (s *listing) readLive(ctx context.Context, record moorlinev1.Member) (*metav1.PartialObjectMetadata, error) {
	if record.VanishedAt != nil {
		return nil, nil
	}
	live := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: record.APIVersion, Kind: record.Kind}}
	err := s.Uncached.Get(ctx, client.ObjectKey{Namespace: record.Namespace, Name: record.Name}, live)
	switch {
	case kube.IsAbsent(err):
		return nil, nil
	case err != nil:
		return nil, err
	case live.UID != record.UID:
		// Another object has taken the name.
		return nil, nil
	}
	return live, nil
}

// lookIntoDeparture reads the Stack that a member moves to, and the CRD of one that is being deleted.
func (s *listing) lookIntoDeparture(ctx context.Context, obj *reconcile.Object) (err error) {
	present := obj.Object
	switch {
	case present == nil:
		obj.CRDDeleted, err = kube.CRDDeleted(ctx, s.Kube, s.Uncached, obj.Kind.GroupKind(), obj.StandIn.GetCreationTimestamp().Time)
	case present.GetDeletionTimestamp() != nil:
		obj.CRDDeleted, err = kube.CRDDeleted(ctx, s.Kube, s.Uncached, obj.Kind.GroupKind(), time.Time{})
	case obj.MovesTo != "":
		obj.Destination, err = claim.Load(ctx, s.Uncached, source.Key{Source: s.key.Source, ID: obj.MovesTo})
	}
	return err
}

// otherStacksWith returns the source's other Stacks that have a member on record. They are the cache's own, and must
// not be modified.
func (s *listing) otherStacksWith(ctx context.Context, member string) (others []moorlinev1.Stack, err error) {
	var all moorlinev1.StackList
	err = s.Kube.List(ctx, &all, client.MatchingFields{membersIndex.Field: member}, client.UnsafeDisableDeepCopy)
	for _, stack := range all.Items {
		if stack.Spec.Source == s.key.Source && stack.Spec.ID != s.key.ID {
			others = append(others, stack)
		}
	}
	return others, err
}

// findHolder finds another exclusive stack that has a resource for a member.
func (s *listing) findHolder(ctx context.Context, obj *reconcile.Object) error {
	if obj.Object == nil || s.info.Shape != source.Exclusive {
		return nil
	}
	others, err := s.otherStacksWith(ctx, obj.Name)
	for _, other := range others {
		if reconcile.HoldsFor(&other, obj.Object.GetUID()) {
			obj.HeldBy = max(obj.HeldBy, other.Name)
		}
	}
	return err
}

// findForwarders finds the stacks that send on the requests of a member which is moving.
func (s *listing) findForwarders(ctx context.Context, obj *reconcile.Object) error {
	if obj.MovesTo == "" && len(s.stored.Status.FormerSides) == 0 {
		return nil
	}
	var others moorlinev1.StackList
	err := s.Kube.List(ctx, &others, client.MatchingFields{forwardsIndex.Field: obj.Name}, client.UnsafeDisableDeepCopy)
	obj.Forwarders = map[string]string{}
	for _, other := range others.Items {
		for _, forward := range other.Status.Forwards {
			if forward.Member == obj.Name {
				// The list has no order, and the name ends up in a condition.
				obj.Forwarders[forward.ID] = max(obj.Forwarders[forward.ID], other.Name)
			}
		}
	}
	return err
}

// lookIntoArrival finds the other stacks that a member is leaving for this one.
func (s *listing) lookIntoArrival(ctx context.Context, obj *reconcile.Object) error {
	if obj.Object == nil || obj.MovesTo != "" || s.info.Shape != source.Grouped {
		return nil
	}
	others, err := s.otherStacksWith(ctx, obj.Name)
	if err != nil {
		return err
	}
	for _, other := range others {
		there, _ := reconcile.MemberRecord(&other, obj.Name)
		if there.UID != obj.Object.GetUID() {
			continue
		}
		leaves, err := s.leavesForThisStack(ctx, other.Spec.ID, there)
		if err != nil {
			return err
		}
		if leaves {
			obj.Origins = append(obj.Origins, reconcile.OriginsIn(other.DeepCopy(), obj.Name)...)
		}
	}
	return nil
}

// leavesForThisStack tells a member that moves here from one, such as a route with two parents, that belongs to both
// stacks. The other stack may have yet to record the edit, and then the source is asked.
func (s *listing) leavesForThisStack(ctx context.Context, otherID string, there moorlinev1.Member) (bool, error) {
	name := reconcile.NameOf(there)
	here, _ := reconcile.MemberRecord(s.stored, name)
	settledHere := here.LastGoodInput != "" && here.Move == nil
	if there.MovesTo == s.key.ID || settledHere {
		return there.MovesTo == s.key.ID, nil
	}
	group, err := s.src.Members(ctx, otherID)
	member := source.Member[json.RawMessage]{Input: json.RawMessage(there.LastGoodInput)}
	memberAt := slices.IndexFunc(group.Members, func(m source.Member[json.RawMessage]) bool { return m.Name() == name })
	if memberAt >= 0 || err != nil {
		return err == nil && group.Members[memberAt].MovesTo == s.key.ID, err
	}
	for _, listed := range s.group.Members {
		if listed.Name() == name {
			member.Object, member.Auxiliary = listed.Object, listed.Auxiliary
			explained, err := s.src.Explain(ctx, otherID, member)
			return explained.MovesTo == s.key.ID, err
		}
	}
	return false, nil
}

// confirm returns [kube.ErrCacheBehind] unless the members, and the objects on which their leaving rests, are
// as the API server has them now.
func (s *listing) confirm(ctx context.Context, members []*reconcile.Member) error {
	var objects []client.Object
	for _, m := range members {
		objects = append(append(objects, m.Member.Object), m.RestsOn...)
	}
	return kube.ConfirmCurrent(ctx, s.Kube, s.Uncached, objects...)
}

// kinds returns the stack's kinds of resource in the place that was decided.
func (s *listing) kinds(d *reconcile.Decision) []plan.Driver {
	if d.PlacementErr != nil {
		return plan.Disable(s.src.Kinds(d.Location), d.PlacementErr)
	}
	return s.src.Kinds(d.Location)
}
