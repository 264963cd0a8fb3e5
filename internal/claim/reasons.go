package claim

// The comments in this file are the text of docs/reasons.md.

// These are events, and all but `Released`, `Restored` and `OverlappingScopes` are reasons of a Stack's condition `Claimed`
// too. See docs/sharding.md.
const (
	// Claimed means that a shard holds the stack. As an event on the Stack, it says that the shard has taken it over
	// from another.
	Claimed = "Claimed"

	// Released means that the shard that held the stack has stopped selecting it, and has given it up.
	Released = "Released"

	// Restored means that the shard which held a deleted Stack has put it back as it was.
	//
	// Find out what deletes Stacks. One that is deleted while no controller holds it is lost.
	Restored = "Restored"

	// Unclaimed means that no shard holds the stack. As a Warning on an object, it says that none selects it: AWS
	// stays as it is, and targets do not follow their pods.
	//
	// Label the object for a shard, or widen a shard's scope.
	Unclaimed = "Unclaimed"

	// OverlappingScopes means that two shards select the object. It stays with the first.
	//
	// Make their scopes disjoint, or finish resharding.
	OverlappingScopes = "OverlappingScopes"

	// SplitScopes means that only some of a stack's members are in the scope of the shard that holds it. That shard
	// serves them all.
	//
	// Give all members the same labels.
	SplitScopes = "SplitScopes"
)
