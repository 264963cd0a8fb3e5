package source

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/moorline/moorline/internal/plan"
)

// Outcome is how a reconcile over a stack ended.
type Outcome struct {
	ID       string
	Location plan.Location
	Members  []MemberOutcome
	// Translation is empty if nothing could be translated.
	Translation Translation
	// Address is empty until the resource that has it exists. While the stack is
	// taken down it stays what it was.
	Address string
	// Records hold the ids and outputs of the stack's resources.
	Records []plan.Record
	// Found are the stack's own resources as last seen, for [plan.Of]. After a
	// restart it is nil until the stack is first read, even if all is Ready.
	Found []plan.Found[plan.Spec]
	// Steps are those of the reconcile, with their errors. A reconcile that plans nothing has those that are not done yet.
	Steps []*plan.Step
}

// MemberOutcome is how a reconcile ended for one member.
type MemberOutcome struct {
	Membership
	// Ready says that AWS is as the member's present input says.
	Ready bool
	// Reason and Message say why not. Reason is one of those in reasons.go or a
	// [plan.Reason].
	Reason, Message string
	// Problem is the error behind them, if any, for errors.As.
	Problem error
	// Translated says that its present or its last good input is part of the translation.
	Translated bool
	// Served says that the stack has begun to serve it.
	Served bool
	// Building says that writes for it only wait their turn. Its first address is held back until they are done,
	// since whoever sees an address sends requests.
	Building bool
	// Unlisted says that it is only on record; see [Member.Unlisted].
	Unlisted bool
	// Leaving says that the member is on its way out of the stack, and Gone that nothing of it remains.
	Leaving, Gone bool
	// KeepsAddress says that it is moving, and that its status has to go on leading to the old side.
	KeepsAddress bool
	// Arrived says that it is moving, and that this side serves it by now.
	Arrived bool
	// Conditions are what the core has to say on the object; see [SetConditions].
	Conditions []metav1.Condition
}

// Record returns the record of a resource that exists.
func (o Outcome) Record(kind, name string) (plan.Record, bool) {
	return plan.Latest(o.Records, kind, name)
}

// IsFailure tells the reasons that need somebody's attention from those that pass.
func IsFailure(reason string) bool {
	return !slices.Contains([]string{"", Ready, Progressing, CertificatePending, Deleting, Moving, Paused, PredecessorActive, Drifted}, reason)
}
