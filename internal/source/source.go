// Package source is the contract between the engine and the packages in
// internal/sources, each of which knows one Kubernetes API: which objects form a stack,
// what they mean in AWS, and how to word their status.
//
// A source has no retry, finalizer handling, diff or cache of its own, and
// imports neither the engine nor another source.
package source

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/tenant"
)

// Key identifies a stack.
type Key struct {
	// Source is the source's [Info.Name].
	Source string
	// ID is the AWS-side identity, such as an Ingress group's name, so that all
	// members and all rival claimants have the same one.
	ID string
}

// KeyOf returns the key of the stack that a Stack's spec, or one of its needs, names.
func KeyOf(spec moorlinev1.StackSpec) Key { return Key{Source: spec.Source, ID: spec.ID} }

// SortedKeys returns some keys in order, each once.
func SortedKeys(keys []Key) []Key {
	byText := func(a, b Key) int { return cmp.Compare(a.String(), b.String()) }
	return slices.Compact(slices.SortedFunc(slices.Values(keys), byText))
}

func (k Key) String() string { return k.Source + "/" + k.ID }

// LogValue keeps a key to one word in structured logs.
func (k Key) LogValue() slog.Value { return slog.StringValue(k.String()) }

// Translator is a source. I is what it takes from one member's objects; it is
// stored as JSON in the Stack as that member's last good input, so it holds no
// secret. [New] turns a Translator into the Source that the engine runs.
type Translator[I any] interface {
	Info() Info
	// Kinds returns the kinds of resource that its stacks hold, parents before
	// children and guards before what waits for them. It makes no AWS call.
	Kinds(at plan.Location) []plan.Driver
	// Members returns the objects that form a stack, including those that have
	// left it but still carry its finalizer. It reads only the cluster.
	Members(ctx context.Context, id string) (Group[I], error)
	// Translate says what the members mean in AWS, and writes nothing. It may
	// read AWS facts, as old as [Request.Since] allows. It returns [Blame] for a
	// member's invalid input, and is then called again with that member's last
	// good input or without it. Any other error holds the whole stack.
	Translate(ctx context.Context, req Request[I]) (Translation, error)
	// Report writes the members' status, and only if it changed. It runs after
	// every reconcile, before the finalizers of members that are Gone are removed,
	// unless [Translation.Report] runs in its place.
	Report(ctx context.Context, out Outcome) error
}

// Explainer is a Translator that can tell why Members no longer returns an object that is on record and still
// exists. Without one, every such object is taken for a slip, and keeps what it has. In an exclusive stack it keeps its
// resource only if Err is set, and the resource is otherwise released.
type Explainer[I any] interface {
	// Explain is given the object with its last good input. It sets HandedOver or MovesTo if the object has validly gone
	// elsewhere, and otherwise Err. It reads only the cluster.
	Explain(ctx context.Context, id string, former Member[I]) (Membership, error)
}

// SlipFinder is a Translator that can tell an object which nobody would serve from one that is another controller's.
// The controller has no stack in which to say so, so only the commands ask.
type SlipFinder interface {
	// FindSlip is given an object of any type, and returns what it names that nobody answers to. It reads only the cluster.
	FindSlip(ctx context.Context, obj client.Object) error
}

// Surveyor is a Translator that can list the stacks of which AWS holds
// resources with this cluster's UID, so that orphans are found.
type Surveyor interface {
	Survey(ctx context.Context, clusterUID string) (ids []string, err error)
}

// Info is what is constant about a source.
type Info struct {
	// Name is short, lower case and stored in Stacks, as in "ingress".
	Name string
	// API names the AWS API that its drift checks call most, if other sources call it too. Their stacks take turns together.
	API     string
	Watches []Watch
	Indexes []Index
	// Predecessor is the controller that this source replaces. Nothing is written while it runs.
	Predecessor Predecessor
	Shape       Shape
	// Settings are those of the controller on which the stacks' resources rest.
	Settings []Setting
	// Uses are the shared stacks that its stacks may need. They are looked at
	// when one ends whose needs were never recorded.
	Uses []Key
	// DeployedReason, InvalidReason and FailedReason are the reasons of the
	// events for a finished change, invalid input and a failed step, where the
	// predecessor had its own.
	DeployedReason, InvalidReason, FailedReason string
}

// The values of [Info.API] that sources of several packages share.
const ELB, Lattice = "elasticloadbalancing", "vpc-lattice"

// Shape is how a source's objects form stacks.
type Shape int

const (
	// Grouped stacks are declared by all their members together.
	Grouped Shape = iota
	// Exclusive stacks are one resource, for which the members are rivals. Only the incumbent counts.
	Exclusive
	// Shared stacks have no members. They serve other stacks, any shard may hold them, and they end when
	// Translate returns nothing.
	Shared
)

// Setting is a value that a Stack records. If it changes, nothing is written until the change is accepted.
type Setting struct {
	// Name is what the operator knows it by, as in "--cluster-name". It is stored in Stacks.
	Name, Value string
	// Locates says that the setting tells where the resources are, so that they are out of reach under another value.
	Locates bool
}

// The names of the settings that tell a [plan.Location].
const (
	AccountSetting = "the AWS account"
	RegionSetting  = "--aws-region"
)

// Watch maps changes of one type of object to stacks. It is called for the old
// and the new object. A needless reconcile costs no AWS call.
type Watch struct {
	// Object is an empty object of the type. A *metav1.PartialObjectMetadata
	// with its kind set watches metadata only.
	Object client.Object
	// Optional lets the source run without the type's CRD.
	Optional bool
	// RequiredIfInstalled keeps the source off while an optional type's CRD serves only other versions, whose objects
	// would be taken for absent.
	RequiredIfInstalled bool
	// Stacks returns the IDs of the stacks that the object bears on.
	Stacks func(ctx context.Context, obj client.Object) []string
	// Relevant, if set, drops updates that cannot matter.
	Relevant func(before, after client.Object) bool
	// Refreshes names a kind whose resources are objects of this type, and
	// which is therefore observed again.
	Refreshes string
	// Gather, if set, says how long a change waits for others, so that one reconcile serves them all.
	Gather func() time.Duration
}

// Index is a field index that the source lists by. Sources may share one.
type Index struct {
	Object client.Object
	Field  string
	Values client.IndexerFunc
}

// Group is a stack's objects.
type Group[I any] struct {
	// Identity needs OwnerTags and, where they apply, Lookup, Locator and Adopt.
	// The engine fills in the rest, and adds the annotation moorline.dev/adopt.
	Identity plan.Identity
	// Location is used until the stack has resources, and then stays.
	Location plan.Location
	Members  []Member[I]
	// Retain releases the resources that are no longer wanted instead of deleting them.
	Retain bool
	// ShowsUnstated is set for a stack that keeps a shared value beyond its author. It tells from a resource's tags
	// whether that may have a value which its members do not state; see [tenant.Ledger.Unstated].
	ShowsUnstated func(tags map[string]string) bool
}

// Member is one object of a stack.
type Member[I any] struct {
	Membership
	Input I
	// Unchanged is set by the engine if Input is the member's last good input.
	// When two members disagree, the one that has changed is to blame.
	Unchanged bool
	// Unlisted is set by the engine on a member that Members did not return, and that is kept from the Stack's
	// record. Such members come last. If the object is gone, Object has only its metadata.
	Unlisted bool
	// Served, Frozen and Trusted are set by the engine; see [tenant.Party].
	Served, Frozen, Trusted bool
	// Before is the last good input of a served member whose Input is another.
	Before *I
}

// Party returns the member as the rules of tenancy see it.
func (m Member[I]) Party() tenant.Party {
	return tenant.Party{
		Name: m.Name(), Namespace: m.Object.GetNamespace(), Created: m.Object.GetCreationTimestamp().Time,
		Served: m.Served, Unchanged: m.Unchanged, Frozen: m.Frozen, Trusted: m.Trusted,
	}
}

// Membership is an object's standing in a stack.
type Membership struct {
	// Object comes from the cache and is not modified.
	Object client.Object
	// Finalizer is added before the first write for the member, and removed
	// once its resources are gone. It may be empty.
	Finalizer string
	// HandedOver says that the object now names somebody who exists and is not us. That is consent to remove its
	// resources, so a name that nobody answers to must set Err instead.
	HandedOver bool
	// MovesTo is the id of the stack of this source that the object now names. It leaves once that one serves it.
	MovesTo string
	// Address is where the object's status sends clients, if anywhere.
	Address string
	// Vitals is set for an object that another controller of ours looks after, as a user's binding is.
	Vitals *plan.Vitals
	// RestsOn are the other objects on which its leaving rests. Like the object itself, they are read again,
	// uncached, before anything is deleted.
	RestsOn []client.Object
	// ConfiguredBy are the other objects from whose specs Input is taken. The member is warned of their unknown fields.
	ConfiguredBy []client.Object
	// Err says that no Input could be had, as with a missing class. The member
	// keeps its last good input.
	Err error
	// Class is set if something that the operator sets decides whether the object is served.
	Class Class
	// Auxiliary marks an object that adds to a stack but neither keeps it alive
	// nor decides its shard, as a route does for a Gateway. It needs no Finalizer.
	Auxiliary bool
	// InUse says that other objects depend on this one. It then gets its
	// Finalizer even if it has no resources, and stays while it is terminating.
	InUse bool
	// Retain keeps the AWS resources when the last member goes. The engine sets
	// it too for the annotation moorline.dev/deletion-policy.
	Retain bool
	// ConfirmsDeletion says that a flag, a namespace or an annotation says "delete" in so many words.
	// Without that, data that was taken over from the predecessor outlives its object.
	ConfirmsDeletion bool
	// ReadOnly only observes: nothing is written, tagged or deleted.
	ReadOnly bool
	// DryRun words what asks to see the plan and not have it applied, as in "the annotation x". It is a pause.
	DryRun string
	// Placement is for an exclusive source, whose rivals may differ in it.
	Placement *Placement
}

// Class is what an object says in order to be served, where a flag or a class object has the other half of the match.
// If that half changes and the object does not, the stack waits for the operator to accept it.
type Class struct {
	// Name is what the object says, and By what selects that or does not, as in "--ingress-class".
	Name, By string
	Selected bool
}

// ByController is the [Class.By] of an IngressClass or a GatewayClass.
const ByController = "the controller's name in the class"

// Placement stands in for a group's Identity and Location while its member is the
// incumbent, so that a rival decides nothing.
type Placement struct {
	Identity plan.Identity
	Location plan.Location
	// Err says why AWS must not be called at all, as when it is unclear through which role.
	Err error
	// FinalizerAmbiguous says that the finalizer may stem from another stack, and so does
	// not make the resources [plan.Identity.Inherited].
	FinalizerAmbiguous bool
}

// Name is how the member is known in [plan.Resource.Member] and to users, as
// in "Ingress shop/web".
func (m Membership) Name() string { return NameOf(m.Object) }
