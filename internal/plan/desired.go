package plan

import "slices"

// Location is where a stack's resources live. Empty fields mean the
// controller's own account, region and role.
type Location struct {
	Account string
	Region  string
	Role    string
	// ExternalID goes with Role.
	ExternalID string
}

// Resource is one wanted resource.
type Resource struct {
	// Name is unique among the stack's resources of this kind, and stable
	// across edits that should update the resource rather than replace it.
	Name string
	// Member is the member that the resource serves and that answers for its
	// errors. It is empty for what all members share.
	Member string
	Spec   Spec
	// Tags are all its tags but Moorline's own. Other tags are left alone.
	Tags map[string]string
	// Ignore names fields, as a plan prints them, that are sent at creation and
	// belong to someone else from then on.
	Ignore []string
	// Defaults names the fields that the user has not asked for. A borrowed resource keeps its own values of these.
	Defaults []string
	// Footprint is for a kind without tags. It is what the source has kept of [Record.FieldsToReset].
	Footprint []string
	// MustExist forbids creating the resource.
	MustExist bool
}

// Identity is how a stack's resources are found and known for ours. It does not
// depend on the input being valid, since a deletion must not.
type Identity struct {
	// OwnerTags are the predecessor's tags that all the stack's resources carry.
	OwnerTags map[string]string
	// OlderOwnerTags are those that an earlier version of the predecessor set in their place, if there was one.
	OlderOwnerTags map[string]string
	// Lookup is a name, id or ARN under which the stack's main resource may be
	// found when tags do not lead to it.
	Lookup string
	// Locator is for kinds that need more than tags and a name to find a resource.
	Locator Locator
	// Disposal is how the resources are deleted, if they are.
	Disposal Disposal
	// Thorough asks for every field to be read, managed or not.
	Thorough bool
	// Inherited says that the owner tags alone prove ownership, because a member
	// carried the predecessor's finalizer before we knew of it.
	Inherited bool

	// Adopt asks to take over the wanted resources that exist and are not ours.
	Adopt bool
	// AdoptFrom asks the same only for those that have all these tags.
	AdoptFrom map[string]string
	// AdoptByName says that Lookup is what the user asked to adopt, so that nothing is created in its place.
	AdoptByName bool
	// MayBorrow says that the operator allows the adoption of what was made elsewhere; see [Traits.Borrowable].
	MayBorrow bool

	// Stack is the stack's key, as source/id.
	Stack string
	// Side tells this side's resources from those of the stack's other sides.
	Side Side
	// ClusterUID is the value of [ClusterUIDTag].
	ClusterUID string
}

// Locator is a struct, defined beside the kinds that read it, that says where to look.
type Locator interface {
	// Locates names the kind or the service that it is for.
	Locates() string
}

// LocatorOf returns an identity's locator, or the zero L if it has none of that type.
func LocatorOf[L Locator](id Identity) L {
	locator, _ := id.Locator.(L)
	return locator
}

// Disposal is what the user has consented to lose in a deletion.
type Disposal struct {
	// Force deletes a resource that AWS would keep because it is not empty.
	Force bool
	// SkipBackup declines the final backup.
	SkipBackup bool
}

// Retention says which unwanted resources are released, and so stay in AWS, instead of being deleted.
type Retention int

const (
	// RetainNothing deletes them all.
	RetainNothing Retention = iota
	// RetainTakenOverData releases what holds data, unless Moorline created it.
	RetainTakenOverData
	// RetainAll releases them all.
	RetainAll
)

// Releases reports whether a resource is released. Its record may be nil.
func (r Retention) Releases(traits Traits, f Found[Spec], record *Record) bool {
	recordedAsCreated := record != nil && !record.Created.IsZero()
	createdByUs := recordedAsCreated || f.Tags[OriginTag] == originCreated
	if r == RetainTakenOverData {
		return traits.HoldsData && !createdByUs
	}
	return r == RetainAll
}

// Desired is what a stack should be.
type Desired struct {
	Identity
	Resources []Resource
	// Provided are the ids of other stacks' resources that Resources refer to.
	Provided []string
	// Leaving are the members whose resources are to go, waiting for nobody.
	Leaving map[string]bool
	// Frozen are the members whose resources are to stay as they are.
	Frozen map[string]bool
	// Retained are the members whose unwanted resources are released, whatever Retention says.
	Retained map[string]bool
	// Partial says that Resources may lack something that is still wanted: a frozen member's share in what all
	// members use, or everything, as for orphans. Nothing shared or unattributed is then changed or deleted.
	Partial   bool
	Retention Retention
	// Policy holds for what members share, and for the resources of each member that has none in MemberPolicies.
	Policy
	MemberPolicies map[string]Policy
}

// Policy says what may be done to some resources.
type Policy struct {
	// AllowReplacement is the approval that [AfterApproval] and a [PartReplacer] wait for.
	AllowReplacement bool
	// LeaveDrift applies edits but only reports what was changed by hand.
	LeaveDrift bool
	// Paused only reports whatever differs.
	Paused bool
}

// policyOf returns the policy for a member's resources, or for the shared ones if member is empty.
func (d Desired) policyOf(member string) Policy {
	own, has := d.MemberPolicies[member]
	if has {
		return own
	}
	return d.Policy
}

// Teardown reports whether nothing at all is wanted any more.
func (d Desired) Teardown() bool { return len(d.Resources) == 0 && !d.Partial }

// Omit takes a member's resources out of those that are wanted. If anything else refers to them, what is shared can no
// longer be compared.
func (d *Desired) Omit(member string) {
	omitted := map[Ref]bool{}
	d.Resources = slices.DeleteFunc(slices.Clone(d.Resources), func(r Resource) bool {
		omitted[refTo(r.Spec.Kind(), r.Name)] = r.Member == member
		return r.Member == member
	})
	for _, r := range d.Resources {
		d.Partial = d.Partial || slices.ContainsFunc(refsOf(r.Spec), func(ref Ref) bool { return omitted[ref] })
	}
}

// freezes reports whether a member's resources, or the shared ones if member is empty, must stay as they are.
func (d Desired) freezes(member string) bool {
	if member == "" {
		return d.Partial
	}
	return d.Frozen[member]
}

// Fingerprint changes whenever what is desired does.
func (d Desired) Fingerprint() string {
	var secrets []string
	for _, r := range d.Resources {
		secrets = append(secrets, secretsIn(r.Spec)...)
	}
	return Digest(Text(d) + Text(secrets))
}
