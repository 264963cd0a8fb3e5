package plan

import (
	"errors"
	"slices"
	"strings"
)

// ownDomain begins the keys of Moorline's own tags.
const ownDomain = "moorline.dev/"

// The tags that Moorline puts on resources besides those of the controller that it replaces.
const (
	// ClusterUIDTag tells this cluster's resources from those of another cluster with the same name.
	ClusterUIDTag = "moorline.dev/cluster-uid"
	// OriginTag says where a resource came from, so that this is known even if its record is lost.
	OriginTag = "moorline.dev/origin"
	// originCreated marks data that Moorline created, as opposed to data that it took over.
	originCreated = "created"
	// OriginBorrowed marks a resource that was made elsewhere and is never deleted.
	OriginBorrowed = "borrowed"
)

// ErrAdoptable ends the refusal of a resource that the stack could have by adopting it.
var ErrAdoptable = errors.New("ask for its adoption")

// Owner is whom a resource's tags name.
type Owner int

const (
	// Nobody is the owner of a resource whose tags name no owner, or only in part.
	Nobody Owner = iota
	// ThisStack is named by all of the owner tags and by this cluster's UID.
	ThisStack
	// Predecessor is named by all of the owner tags with no UID. The controller that
	// Moorline replaces leaves resources so, and Moorline those that it retains.
	Predecessor
	// OtherStack is a stack of this cluster that is not this one.
	OtherStack
	// OtherCluster is named by another UID.
	OtherCluster
	// Stranger is named by an owner tag that has another value, with no UID.
	Stranger
)

// OwnerOf reads a resource's tags. A value that the record, which may be nil, shows to have been set by this
// stack counts as its own, since that is how its resources look after the cluster has been renamed.
func (id Identity) OwnerOf(tags map[string]string, record *Record) Owner {
	uid, hasUID := tags[ClusterUIDTag]
	// Until a resource that we created has first been as wanted, its record has no digests to go by.
	justCreated := record != nil && !record.Created.IsZero() && record.Applied == nil && uid == id.ClusterUID
	complete, contradicted := true, false
	for key, want := range id.OwnerTags {
		value, present := tags[key]
		complete = complete && present
		if present && value != want && !justCreated && !record.wroteTag(key, value) {
			contradicted = true
		}
	}
	switch {
	case hasUID && uid != id.ClusterUID:
		return OtherCluster
	case contradicted && hasUID:
		return OtherStack
	case contradicted:
		return Stranger
	case !complete && !hasUID && id.Marks(tags):
		return Predecessor
	case !complete:
		return Nobody
	case hasUID:
		return ThisStack
	}
	return Predecessor
}

// Marks reports whether tags name the stack, as the predecessor does now or did earlier.
func (id Identity) Marks(tags map[string]string) bool {
	hasAll := func(marks map[string]string) bool { return len(marks) > 0 && includes(tags, marks) }
	return hasAll(id.OwnerTags) || hasAll(id.OlderOwnerTags)
}

// inOwnersDomain reports whether a tag's key has the same domain as that of an owner tag.
func (id Identity) inOwnersDomain(key string) bool {
	for ownerKey := range id.OwnerTags {
		domain, _, qualified := strings.Cut(ownerKey, "/")
		if qualified && strings.HasPrefix(key, domain+"/") {
			return true
		}
	}
	return false
}

// isBookkeeping reports whether a tag is the controller's own affair, and so none that an edit takes away.
func (id Identity) isBookkeeping(key string) bool {
	_, isOwnerTag := id.OwnerTags[key]
	return isOwnerTag || id.inOwnersDomain(key) || strings.HasPrefix(key, ownDomain)
}

// evidence is what the stack knows of a resource besides its tags.
type evidence struct {
	record *Record
	// intended says that the stack meant to create such a resource.
	intended bool
}

// checkOwnership is the one rule of ownership. It returns why a resource is not the stack's, or nil if it is.
func (id Identity) checkOwnership(proof Proof, f Found[Spec], known evidence) error {
	if proof == ByParent {
		return nil
	}
	// An intent alone proves nothing where tags go in with the create call, since
	// AWS answers some creates with a resource that somebody else made.
	intentProves := proof == ByRecord || len(id.OwnerTags) > 0
	madeByUs := known.intended && intentProves
	switch owner := id.OwnerOf(f.Tags, known.record); {
	case owner == OtherCluster:
		return adoptionRefusal(f, "belongs to another cluster, whose UID is "+f.Tags[ClusterUIDTag], known.record)
	case owner == OtherStack:
		return Refuse(Conflict, "%s belongs to another object of this cluster, as its tags show (%s), and cannot be adopted; choose another name", f.ID, id.contradiction(f.Tags))
	case owner == Nobody && f.Tags[ClusterUIDTag] != "" && known.record == nil:
		// A stack of another source has owner tags of other names.
		return Refuse(Conflict, "%s belongs to another object of this cluster, as its tag %s shows, and cannot be adopted; choose another name", f.ID, ClusterUIDTag)
	case owner == Stranger:
		return adoptionRefusal(f, "has another owner, as its tags show ("+id.contradiction(f.Tags)+")", known.record)
	case owner == ThisStack, known.record != nil:
		return nil
	case owner == Predecessor && madeByUs, owner == Predecessor && id.Inherited:
		return nil
	}
	return adoptionRefusal(f, "already exists and was not made for this object", nil)
}

func adoptionRefusal(f Found[Spec], why string, record *Record) error {
	if record != nil && record.AdoptionSpent {
		return Refuse(Conflict, "%s %s; it was adopted once already, so to take it back remove the request for adoption and make it again", f.ID, Escape(why))
	}
	return Refuse(Conflict, "%s %s; choose another name, or %w", f.ID, Escape(why), ErrAdoptable)
}

// contradiction returns the first owner tag that has another value than the stack's.
func (id Identity) contradiction(tags map[string]string) string {
	var differing []string
	for key, want := range id.OwnerTags {
		value, present := tags[key]
		if present && value != want {
			differing = append(differing, key+"="+value)
		}
	}
	return Escape(slices.Min(differing))
}

func includes(tags, wanted map[string]string) bool {
	for key, value := range wanted {
		if tags[key] != value {
			return false
		}
	}
	return true
}

func (s *Stack) evidenceOn(d Driver, f Found[Spec]) evidence {
	return evidence{record: s.record(d.Name, f.ID), intended: s.intent(d.Name, f.Name) >= 0}
}

// sortOut decides whose each found resource of a kind is, and adds to ids the wanted ones that are the stack's.
func (s *Stack) sortOut(d Driver, ids map[Ref]string) {
	found := s.actual.kinds[d.Name].found
	for i := range found {
		f := &found[i]
		f.notOurs, f.adopting = s.Desired.checkOwnership(d.Traits.Proof, f.Found, s.evidenceOn(d, f.Found)), false
	}
	pairs, _ := s.pair(d, ids)
	pairedWithIntent := map[*observed]bool{}
	for _, p := range pairs {
		if p.have == nil {
			continue
		}
		pairedWithIntent[p.have] = s.intent(d.Name, p.Name) >= 0
		// Only what stands in for a wanted resource is adopted, so adoption never makes a leftover.
		s.adopt(p, resolve(p.Spec, ids))
		if p.have.notOurs == nil {
			ids[p.ref()] = p.have.ID
		}
	}
	for i := range found {
		found[i].Borrowed = found[i].notOurs == nil && s.isBorrowed(d, &found[i], pairedWithIntent[&found[i]])
	}
}
