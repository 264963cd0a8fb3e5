package reconcile

import (
	"encoding/json"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/source"
	"github.com/moorline/moorline/internal/tenant"
)

// Policy is what the operator has set for all stacks.
type Policy struct {
	// ClusterUID is the UID of the namespace kube-system.
	ClusterUID  string
	DriftPolicy DriftPolicy
	// DeleteOrphansAfter is the grace period of orphans. Zero keeps them for good.
	DeleteOrphansAfter time.Duration
	// AllowAdoption are the namespaces that may adopt what was made elsewhere. A * stands for any text.
	AllowAdoption []string
	// PollPeriod is how often a resource that is not ready is looked at. The pace of retries follows from it.
	PollPeriod time.Duration
	// MoveOverlap is how long the old side of a move serves after the object has got the new address.
	MoveOverlap time.Duration
	// Locate fills in a location's account and region.
	Locate func(plan.Location) plan.Location
	// Describe words an error for users.
	Describe func(error) string
}

func (p Policy) allowsAdoptionIn(namespace string) bool {
	return tenant.MatchesAny(p.AllowAdoption, namespace)
}

// Facts are all that a decision rests on.
type Facts struct {
	Policy
	Now  time.Time
	Key  source.Key
	Info source.Info
	// Group is what the source says of the stack. Its members are taken from Objects instead.
	Group source.Group[json.RawMessage]
	// Kinds are those of the source. Only their traits are used.
	Kinds []plan.Driver
	// Objects are those that the source returned, followed by those that are only on record.
	Objects []Object
	// Stored is the Stack, and Records its resources, which may be newer than what could be stored.
	Stored  *moorlinev1.Stack
	Records []plan.Record
	// Acceptance is the value of the Stack's annotation from `moorline accept`.
	Acceptance string
	// Predecessor is the sign that the controller we replace is running, if it is.
	Predecessor string
	// Foresee takes every move to another stack for complete, so that a preview shows where it leads.
	Foresee bool
	// Refused are the resources that the last attempt could not create.
	Refused map[plan.Ref]bool
	// FinalizerRefusals say, by member, why the API server would not add its finalizer.
	FinalizerRefusals map[string]error

	// Former is set by [Facts.On] for a side that is being left. Stored is then that side alone, and whole all of them.
	Former *moorlinev1.FormerSide
	whole  *moorlinev1.Stack
}

// Object is what the cluster shows of one member.
type Object struct {
	// Member.Object is nil for one that no longer exists.
	source.Member[json.RawMessage]
	Name string
	Kind schema.GroupVersionKind
	// Rules are what the operator allows its namespace.
	Rules tenant.Rules
	// StandIn has the type and the metadata of an object that no longer exists.
	StandIn client.Object
	// CRDDeleted says, of an object that is terminating or gone, that its CRD is too.
	CRDDeleted bool
	// Destination is the Stack that [source.Membership.MovesTo] names, read past the cache.
	Destination *moorlinev1.Stack
	// Origins are the sides of other stacks that it is leaving for this one.
	Origins []Origin
	// HeldBy names another Stack of its exclusive source that has a resource for it; see [HoldsFor].
	HeldBy string
	// Forwarders has, by the id of a load balancer, a Stack that sends the object's requests there. It is only filled in
	// during a move.
	Forwarders map[string]string
}

func (f Facts) holdsData() bool {
	return slices.ContainsFunc(f.Kinds, func(d plan.Driver) bool { return d.Traits.HoldsData })
}

// NameOf returns the name by which a recorded member is known.
func NameOf(record moorlinev1.Member) string {
	return source.Name(record.Kind, record.Namespace, record.Name)
}

// MemberRecord returns a Stack's record of a member.
func MemberRecord(stack *moorlinev1.Stack, name string) (moorlinev1.Member, bool) {
	for _, record := range stack.Status.Members {
		if NameOf(record) == name {
			return record, true
		}
	}
	return moorlinev1.Member{}, false
}
