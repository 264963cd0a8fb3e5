package claim

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/moby/locker"
	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/packed"
	"github.com/moorline/moorline/internal/source"
)

// lateWriteLeases is for how many Lease durations a write of a holder that did not say goodbye may still land.
const lateWriteLeases = 4

// Config is what [Claims] works with.
type Config struct {
	// Kube reads from the cache, and Uncached past it.
	Kube          client.Client
	Uncached      client.Reader
	Leases        *Leases
	Scope         Scope
	LeaseDuration time.Duration
	Events        record.EventRecorder
	// Handoffs counts the stacks that were "gained" and "released".
	Handoffs *prometheus.CounterVec
	// Predecessor asks a stack's [source.Predecessor].
	Predecessor func(source.Key) (sign string, active bool)
	// OutOfReach reports whether a stack's resources are in another place than the controller now looks.
	OutOfReach func(source.Key, *moorlinev1.Stack) bool
	// Notify hears of each claim that begins or ends. It must not use the [Claims].
	Notify func(source.Key)
}

// Claims takes and gives up the claims of one term. A claim is a field of the Stack, changed by compare-and-swap.
// One that an earlier leader of the shard has left is inherited as it stands; see closing.go.
type Claims struct {
	Config
	term *Term
	//nolint:containedctx // Claims are taken on other controllers' goroutines, and must end with the term.
	ctx context.Context
	// changing is locked for a stack while its claim is taken or given up. It is locked before mu.
	changing *locker.Locker
	packer   packed.Packer
	// notLeftToUs has the keys for which Resume has found nothing to take up, until their Stacks change. Every change of
	// another shard's endpoints would otherwise unpack a Stack.
	notLeftToUs sync.Map

	mu   sync.Mutex
	held map[source.Key]*Claim
}

// NewClaims returns the claims of a term, which lasts as long as ctx.
func NewClaims(ctx context.Context, term *Term, config Config) *Claims {
	return &Claims{Config: config, term: term, ctx: ctx, changing: locker.New(), held: map[source.Key]*Claim{}}
}

// Held returns our claim on a stack, or nil. It may have ended.
func (c *Claims) Held(key source.Key) *Claim {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.held[key]
}

// All returns the claims that we hold.
func (c *Claims) All() []*Claim {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Values(c.held))
}

// OfThisShard reports whether a claim was made by this or an earlier leader of our shard.
func (c *Claims) OfThisShard(claim *moorlinev1.Claim) bool {
	return claim != nil && claim.Lease == c.term.Lease
}

// OfThisTerm reports whether a claim was made by this process in this term.
func (c *Claims) OfThisTerm(claim *moorlinev1.Claim) bool {
	return claim != nil && claim.Holder == c.term.Holder
}

// HeldByAnother reports whether another process may still be writing under a claim. Whoever leads a shard has its
// claims, whichever of its leaders wrote them.
func (c *Claims) HeldByAnother(claim *moorlinev1.Claim) bool {
	// We could not be leading if an earlier leader of our own shard still were.
	if claim == nil || c.OfThisShard(claim) {
		return false
	}
	holder, _ := c.Leases.Holder(claim.Lease)
	return holder != ""
}

func (c *Claims) lock(key source.Key) (unlock func()) {
	c.changing.Lock(key.String())
	// Unlock fails only for a name that is not locked.
	return func() { _ = c.changing.Unlock(key.String()) }
}

// Acquire takes a stack's claim, and creates the Stack if need be. It returns nil if another shard holds it.
func (c *Claims) Acquire(ctx context.Context, key source.Key) (*Claim, error) {
	return c.acquire(ctx, key, func(*moorlinev1.Claim) bool { return true })
}

// Resume returns our claim on a stack, or takes up the one that an earlier leader of this shard had, or returns nil.
func (c *Claims) Resume(ctx context.Context, key source.Key) (*Claim, error) {
	held := c.Held(key)
	if held != nil {
		return held, nil
	}
	_, isKnown := c.notLeftToUs.Load(key)
	if isKnown {
		return nil, nil
	}
	var cached moorlinev1.Stack
	err := c.Kube.Get(ctx, client.ObjectKey{Name: moorlinev1.StackName(key.Source, key.ID)}, &cached, client.UnsafeDisableDeepCopy)
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	if !c.leftByEarlierLeader(cached.Status.Claim) {
		c.notLeftToUs.Store(key, true)
		return nil, nil
	}
	return c.acquire(ctx, key, c.OfThisShard)
}

func (c *Claims) leftByEarlierLeader(claim *moorlinev1.Claim) bool {
	return c.OfThisShard(claim) && !c.OfThisTerm(claim)
}

func (c *Claims) acquire(ctx context.Context, key source.Key, mayReplace func(*moorlinev1.Claim) bool) (*Claim, error) {
	defer c.lock(key)()
	held := c.Held(key)
	if held != nil {
		return held, nil
	}
	// The read is past the cache, and so after our election, on which inheriting a claim rests.
	stored, isCurrent, err := load(ctx, c.Uncached, key)
	if err != nil || !mayReplace(stored.Status.Claim) {
		return nil, err
	}
	previous := stored.Status.Claim
	taken, err := c.challenge(ctx, stored)
	if taken || err != nil {
		return nil, err
	}
	if err := c.term.Check(); err != nil {
		return nil, err
	}
	claim := &Claim{Key: key, NotBefore: c.term.Began, Created: stored.ResourceVersion == "", owner: c}
	inherits := c.leftByEarlierLeader(previous) && !IsClosed(previous) && isCurrent
	if !inherits {
		if err := c.swap(ctx, stored); err != nil {
			return nil, fmt.Errorf("claiming: %w", err)
		}
	}
	return c.begin(claim, stored, previous)
}

// own returns the claim that this term writes.
func (c *Claims) own() *moorlinev1.Claim {
	return &moorlinev1.Claim{Lease: c.term.Lease, Holder: c.term.Holder, Scope: c.Scope.String()}
}

// swap writes our claim into a Stack that nobody else holds.
func (c *Claims) swap(ctx context.Context, stored *moorlinev1.Stack) error {
	setClaim(stored, c.own())
	if stored.ResourceVersion == "" {
		return c.Kube.Create(ctx, stored)
	}
	return c.Kube.Update(ctx, stored)
}

// begin puts a claim in force that has taken the place of previous.
func (c *Claims) begin(claim *Claim, stored *moorlinev1.Stack, previous *moorlinev1.Claim) (*Claim, error) {
	key := claim.Key
	if !claim.Created && !c.OfThisShard(previous) {
		claim.NotBefore = time.Now()
		c.Handoffs.WithLabelValues("gained").Inc()
		c.Events.Eventf(stored, corev1.EventTypeNormal, Claimed, "Taken over by shard %q", c.Scope)
	}
	leftInGoodOrder := c.OfThisShard(previous) && c.term.Orderly
	if previous != nil && !leftInGoodOrder {
		claim.SuspectUntil = time.Now().Add(lateWriteLeases * c.LeaseDuration)
	}
	claim.generation, claim.uid = stored.Generation, stored.UID
	if err := claim.keep(stored); err != nil {
		return nil, err
	}
	claim.ctx, claim.end = context.WithCancelCause(c.ctx)

	// The notice goes out under the lock, so that nothing which is learnt under the new claim is taken for stale.
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held[key] = claim
	c.Notify(key)
	return claim, nil
}

func setClaim(stored *moorlinev1.Stack, claim *moorlinev1.Claim) {
	stored.Status.Claim = claim
	condition := metav1.Condition{Type: moorlinev1.StackClaimed, Status: metav1.ConditionTrue, Reason: Claimed}
	if claim == nil {
		condition.Status, condition.Reason = metav1.ConditionFalse, Unclaimed
		condition.Message = "no shard holds this stack; its AWS resources stay as they are until one selects it"
	}
	meta.SetStatusCondition(&stored.Status.Conditions, condition)
}

// drain ends a claim and returns once nothing is written under it any more. The caller has locked the stack.
func (c *Claims) drain(key source.Key, cause error) {
	c.mu.Lock()
	claim := c.held[key]
	if claim != nil {
		claim.end(cause)
	}
	delete(c.held, key)
	c.mu.Unlock()
	if claim != nil {
		claim.users.Wait()
		c.Notify(key)
	}
}

// DropIfLost forgets a claim that has ended, so that the stack can be claimed anew. If its Stack was deleted, the claim
// is kept until that has been put back.
func (c *Claims) DropIfLost(ctx context.Context, key source.Key) error {
	held := c.Held(key)
	if held == nil || held.Err() == nil {
		return nil
	}
	defer c.lock(key)()
	if errors.Is(held.Err(), ErrLost) {
		if err := c.restore(ctx, held); err != nil {
			return err
		}
	}
	c.drain(key, held.Err())
	return nil
}

// DrainAll returns once nothing is written under any claim of a term that has ended.
func (c *Claims) DrainAll() {
	for _, claim := range c.All() {
		unlock := c.lock(claim.Key)
		c.drain(claim.Key, claim.Err())
		unlock()
	}
}

// Release hands a stack over: it drains, and only then clears the claim.
func (c *Claims) Release(ctx context.Context, key source.Key) error {
	defer c.lock(key)()
	c.drain(key, awsclient.ErrHandover)
	stored, err := Load(ctx, c.Uncached, key)
	if err != nil || !c.OfThisShard(stored.Status.Claim) {
		return err
	}
	if err := c.close(ctx, stored); err != nil {
		return err
	}
	setClaim(stored, nil)
	if err := c.Kube.Update(ctx, stored); err != nil {
		return fmt.Errorf("releasing the claim: %w", err)
	}
	c.Handoffs.WithLabelValues("released").Inc()
	c.Events.Eventf(stored, corev1.EventTypeNormal, Released, "No longer selected by shard %q", c.Scope)
	return nil
}

// End deletes the Stack of a stack of which nothing is left.
func (c *Claims) End(ctx context.Context, claim *Claim) error {
	defer c.lock(claim.Key)()
	c.drain(claim.Key, awsclient.ErrHandover)
	return claim.write(ctx, func(next *moorlinev1.Stack) error {
		if err := c.close(ctx, next); err != nil {
			return err
		}
		return c.Kube.Delete(ctx, next, client.Preconditions{UID: &next.UID, ResourceVersion: &next.ResourceVersion})
	})
}

// ClearAbandoned takes another shard's claim off a Stack once that shard has been without a leader for a Lease
// duration. Until then it returns how long is left, since a shard that is only restarting will come back.
func (c *Claims) ClearAbandoned(ctx context.Context, stored *moorlinev1.Stack) (time.Duration, error) {
	holder, vacantFor := c.Leases.Holder(stored.Status.Claim.Lease)
	if holder != "" {
		return 0, nil
	}
	if vacantFor < c.LeaseDuration {
		return c.LeaseDuration - vacantFor, nil
	}
	taken, err := c.challenge(ctx, stored)
	if taken || err != nil {
		return 0, err
	}
	setClaim(stored, nil)
	return 0, c.Kube.Update(ctx, stored)
}

// NoticeLoss ends our claim at once if a watch shows its Stack deleted, or without our claim. It reports whether it did.
func (c *Claims) NoticeLoss(key source.Key, seen *moorlinev1.Stack, deleted bool) bool {
	c.notLeftToUs.Delete(key)
	held := c.Held(key)
	if held == nil || seen.UID != held.uid {
		return false
	}
	overwritten := seen.Generation > held.generation && !c.OfThisTerm(seen.Status.Claim)
	if deleted || overwritten {
		held.end(ErrLost)
	}
	return deleted || overwritten
}
