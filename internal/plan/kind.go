package plan

import (
	"context"
	"errors"
	"time"
)

// Spec is the description of one resource. It is a struct, used by value.
type Spec interface {
	// Kind names the kind, as in "elbv2.Listener". The name is stored in Stacks.
	Kind() string
}

// Keyed is a Spec whose content identifies it among those with the same
// parent, as its port does a listener. It pairs what was found with what is
// wanted when neither a record nor [Found.Name] does.
type Keyed interface {
	Key() string
}

// Kind knows how to observe, create, update and delete one sort of resource.
// It never sleeps or retries: it returns [Wait] instead.
type Kind[S Spec] interface {
	Traits() Traits
	// Observe returns the resources that may belong to the stack, normalised
	// the way a source would write them. Whether they are ours is decided by
	// the caller. No answer may rest on a read older than [Query.Since].
	Observe(ctx context.Context, q Query[S]) ([]Found[S], error)
	// Create makes the one call that brings the resource into being, and
	// returns it as it then is, with the tags that AWS shows. Whatever still
	// differs from the spec is passed to Update within the same step.
	Create(ctx context.Context, want S, with Creation) (Found[S], error)
	// Update changes the fields that differ.
	Update(ctx context.Context, u Update[S]) error
	// Delete returns nil once the resource is gone, also if it already was.
	Delete(ctx context.Context, r Removal[S]) error
}

// Tagger is a Kind whose resources carry tags.
type Tagger[S Spec] interface {
	Retag(ctx context.Context, f Found[S], set map[string]string, remove []string) error
}

// Sweeper is a Kind with batched or region-wide reads. The quick sweep, and the
// poll for resources that are not Ready, pass it the resources of all stacks.
type Sweeper[S Spec] interface {
	// Sweep returns those of known that still exist, each with whatever the
	// batched read shows laid over it. It does not modify known.
	// No answer may rest on a read older than since.
	Sweep(ctx context.Context, known []Found[S], since time.Time) ([]Found[S], error)
}

// ErrNoBatches is how a [Sweeper] that is a [Glancer] too says that AWS can only be asked stack by stack.
var ErrNoBatches = errors.New("no call spans stacks")

// Glancer is a Kind that can read what decides traffic or access with fewer calls than Observe takes. A glance only
// tells whether to look again, and nothing is written on its word.
type Glancer[S Spec] interface {
	// Glance is given all of one stack's resources, and modifies none. It returns those of its own kind as a sweep
	// does and, by their ids alone, any others that it finds beside them.
	Glance(ctx context.Context, stack []Found[Spec]) ([]Found[S], error)
}

// Normalizer is a Kind that has to see what exists before it can compare.
type Normalizer[S Spec] interface {
	// Normalize returns want with the parts that it leaves to AWS, or spells in
	// another way, taken from have. It modifies neither.
	Normalize(want, have S) S
}

// Ordered is a Kind whose resources have an order under their parent, held in
// the field tagged `place`. Sources fill that field with the wanted order.
type Ordered[S Spec] interface {
	// Arrange overwrites the place of each Want with the one it shall have in
	// AWS. The pairs share a parent, and among equal places the earlier pair
	// comes first. One without a Want keeps its place.
	Arrange(pairs []Pair[S]) error
	// Move puts existing resources in their new places, all at once.
	Move(ctx context.Context, moves []Pair[S]) error
}

// Pair is a wanted resource and the one found for it. Either may be nil.
type Pair[S Spec] struct {
	Want *S
	Have *Found[S]
}

// Releaser is a Kind that has more to do than drop our tag when a resource is
// retained.
type Releaser[S Spec] interface {
	Release(ctx context.Context, f Found[S]) error
}

// Keeper is a Kind whose resources stop working unless their stack takes them up. Keep is called for one that is
// [Found.Unattended] and has to stay as it is, and changes nothing in AWS.
type Keeper[S Spec] interface {
	Keep(ctx context.Context, f Found[S], stack Identity) error
}

// Traits are the constant facts about a kind.
type Traits struct {
	Proof       Proof
	Replacement Replacement
	// Listed says that Observe finds all that the stack has whatever is wanted,
	// so that wanting one more resource needs no new look.
	Listed bool
	// Communal says that Observe also finds what somebody else has made, but only while it is wanted. Wanting one more
	// then needs a new look after all, or their resource would be created again and go on record as ours.
	Communal bool
	// Single says that a stack has only one, so that what Observe finds is the
	// one that is wanted.
	Single bool
	// Revokes says that an update can take access away, so that, like a
	// deletion, it is only decided from a fresh read.
	Revokes bool
	// Grants says that a resource is itself a grant of access. Its deletion waits for no other step, unless Delete
	// says so.
	Grants bool
	// Outlives says that deleting the parent does not delete the resource.
	Outlives bool
	// ReadBack asks for a read after every update and deletion, until which neither is done. Other
	// kinds are read back only once the same update has been needed twice.
	ReadBack bool
	// RewritesTags says that Retag reads all tags and writes them back. That read may be behind, so Retag is given the
	// earlier changes again until a read has shown them. It needs ReadBack.
	RewritesTags bool
	// Duplicates says that every create call makes another resource, so that after one whose outcome is unknown, the
	// next waits until its resource would show.
	Duplicates bool
	// HoldsData says that the resource's contents go with it. It is never
	// replaced, nor deleted as an orphan.
	HoldsData bool
	// Borrowable says that a resource of the kind that was made elsewhere is shared with its maker when it is
	// adopted: that needs the operator's leave, what others have put in it stays, and it is never deleted.
	Borrowable bool
	Timing     Timing
}

// Timing is how long AWS may take to show a kind's writes. A zero value stands for the default.
type Timing struct {
	// Visible is how long after its creation a resource may be missing from reads.
	Visible time.Duration
	// Converge is how long after an update a read may still show the old value.
	Converge time.Duration
	// SlowConverge is Converge for the fields tagged `slow`.
	SlowConverge time.Duration
	// Stale is for a kind that is not read back. For this long after an update, a read that disagrees with it is taken to
	// lag, and not to show drift. It has no default.
	Stale time.Duration
}

// Creation is what goes with a spec into the call that creates a resource.
type Creation struct {
	Tags map[string]string
	// Token is the same for every attempt at one creation, also after a restart.
	// A kind passes it on where AWS takes an idempotency token.
	Token string
}

// PartReplacer is a Kind that makes some updates by deleting a part of the
// resource and making it anew. Such an update needs the user's approval.
type PartReplacer[S Spec] interface {
	// Replaces names the part that the update would replace, as in "the table's stream", or returns "".
	Replaces(u Update[S]) string
}

// Proof is what shows that a resource is ours.
type Proof int

const (
	// ByTags needs the stack's owner tags and the cluster's UID; see [Identity].
	ByTags Proof = iota
	// ByParent trusts Observe, which only looks inside resources that are ours.
	ByParent
	// ByRecord needs a recorded id or intent, a predecessor, or an adoption.
	ByRecord
)

// Replacement is what happens when a field tagged `replace` differs.
type Replacement int

const (
	// Overlap makes the new resource first and removes the old once unused.
	Overlap Replacement = iota
	// AfterApproval is for resources that AWS does not let exist side by side.
	// The change is Blocked until the user approves it.
	AfterApproval
	// Never leaves the change Blocked for good.
	Never
)

// Found is a resource as it exists.
type Found[S Spec] struct {
	// ID is the id or ARN, to which a Ref to this resource resolves.
	ID string
	// Name is the resource's name within the stack, if a tag tells it.
	Name string
	Spec S
	Tags map[string]string
	// Outputs are what AWS assigned and others need, such as a DNS name. They
	// are stored in the Stack, so they must not change at rest.
	Outputs map[string]string
	State   State
	// Detail says why the State is not Ready.
	Detail string
	// Protected, if set, says why the resource must not be deleted.
	Protected string
	// Unattended says that the stack has yet to take the resource up; see [Keeper].
	Unattended bool

	// SecretOutputs are values that AWS returns only once, such as a new access key. They reach
	// the source with the outcome of the reconcile that made them, and are never stored.
	SecretOutputs map[string]Secret
	// Omitted is for Create. It names the secret and unread fields that the call could not carry.
	Omitted []string
	// Named says that the resource is the one that [Identity.Lookup] names.
	Named bool
	// Foreign says that somebody else made the resource inside one of ours. It serves as it is,
	// and is never tagged, updated or deleted.
	Foreign bool
	// Borrowed is set by the planner on a resource that was made elsewhere; see [Traits.Borrowable].
	Borrowed bool

	// fromRecord says that Spec is what is wanted, and has not been read.
	fromRecord bool
}

// State is where a resource is in its life.
type State int

const (
	// Ready is the state at rest.
	Ready State = iota
	// Starting is not ready yet, but can be updated and referred to.
	Starting
	// Impaired is out of order until somebody acts, as its Detail tells them to. It can be updated.
	Impaired
	// Busy can be neither updated nor newly referred to for now.
	Busy
	// Deleting is on its way out. Delete is called until it returns nil.
	Deleting
	// Failed will never be ready, and has to be deleted and made again.
	Failed
)

// Removal is a resource to delete.
type Removal[S Spec] struct {
	Found[S]
	// Superseded says that the member it served is still there, so that
	// requests may still be on their way through it.
	Superseded bool
	Disposal
	// Tell makes an event for the resource's object, such as one that names a final backup.
	Tell func(reason, message string)
}
