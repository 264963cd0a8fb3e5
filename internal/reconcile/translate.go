package reconcile

import (
	"cmp"
	"encoding/json"
	"slices"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/source"
)

// Translated is a translation with what it needs of shared stacks.
type Translated struct {
	Translation source.Translation
	Needs       []moorlinev1.StackSpec
	// Provided are the ids of what it has got of them.
	Provided []string
	// NeedErr is why a shared stack cannot provide what this one needs.
	NeedErr error
}

// Request is the part of a source's request that is decided here.
type Request = source.Request[json.RawMessage]

// Translator says what some members mean in AWS. It returns a [source.Fault] to blame one of them.
type Translator func(Request) (Translated, error)

// Translate fills in the desired resources. A member that is invalid gets its last good input or, failing that, is
// left out and has its resources frozen, until the rest translates.
func (d *Decision) Translate(translate Translator) {
	if d.settingsErr != nil {
		d.translateErr, d.Desired.Partial = d.settingsErr, true
		return
	}
	if !d.isAlive() {
		return
	}
	active := those(d.Members, (*Member).isActive)
	for _, m := range active {
		m.presentInput = m.Input
		m.usePresentInput()
		if err := d.knownFault(m); err != nil {
			m.Unchanged = false
			m.fallBack(err)
		}
	}
	// A vanished member's rules still serve, so what it said about the shared resources has to stay in force. Where no
	// ledger has that, it is translated once more.
	vanished := those(d.Members, func(m *Member) bool { return m.Fate() == Freeze })
	for _, m := range vanished {
		m.presentInput = json.RawMessage(m.lastGood)
		m.Input, m.Unchanged = m.presentInput, true
		m.translated = len(m.presentInput) > 0 && !d.keepsShare(m)
	}
	if len(vanished) == 0 {
		d.recoverSharing(translate)
	}
	sharing, succeeded := d.translateWithFallback(translate)
	d.Desired.Resources, d.Desired.Provided = d.Translation.Resources, d.Provided
	d.Desired.Partial = !succeeded || d.Translation.Partial
	for _, m := range those(vanished, func(m *Member) bool { return !d.keepsShare(m) }) {
		d.Desired.Omit(m.Name)
		d.Desired.Partial = d.Desired.Partial || !m.translated
	}
	for _, m := range active {
		m.translated = m.translated && succeeded
		if m.translated {
			d.recordInput(m)
			d.recordEntrances(m, d.Records)
		} else {
			d.freeze(m)
		}
	}
	d.noteBreaches()
	d.recordSharing(sharing)
	if d.recordsNoInput {
		d.forgetInput()
	}
}

// recordInput makes a member's input its last good one.
func (d *Decision) recordInput(m *Member) {
	switch {
	case d.Hold.Reason == source.Paused && m.hasStake && m.Record.LastGoodInput == "":
		m.Record.LastGoodInput = string(m.Input)
	case d.Hold.Reason == source.Paused:
		// An edit that waits is not in force, and must go on waiting if only its own member stays paused.
	case d.Translation.Idle[m.Name] && !m.Unchanged && !m.ownsAnyOf(d.Records):
		m.Record.LastGoodInput, m.Record.Inherited = "", false
	default:
		m.Record.LastGoodInput = string(m.Input)
	}
}

// recordSharing keeps what a translation has settled, provided that it goes with the inputs that are on record.
func (d *Decision) recordSharing(settled *moorlinev1.Sharing) {
	lacksAMember := d.Desired.Partial && d.sharing == nil
	waits := d.Hold.Reason == source.Paused && d.sharing != nil
	if settled != nil && !lacksAMember && !waits {
		d.sharing = settled
	}
}

// recoverSharing finds out what is in force where no Stack tells, as after a take-over, so that it holds against newcomers.
func (d *Decision) recoverSharing(translate Translator) {
	primaries := those(d.Members, func(m *Member) bool { return m.isPrimary() && m.isActive() })
	served := those(primaries, func(m *Member) bool { return m.hasStake })
	hasBothSorts := 0 < len(served) && len(served) < len(primaries)
	allAreKnown := !slices.ContainsFunc(served, func(m *Member) bool { return !m.translated })
	if d.sharing != nil || d.facts.Predecessor != "" || !hasBothSorts || !allAreKnown {
		return
	}
	request := d.request(those(d.Members, func(m *Member) bool { return m.translated && m.hasStake }))
	if _, err := translate(request); err == nil {
		d.sharing = request.Ledger.Result()
		if d.sharing != nil {
			d.sharing.Serving = true
		}
		for _, m := range served {
			m.lastGood = cmp.Or(m.lastGood, string(m.Input))
			m.Unchanged = string(m.Input) == m.lastGood
		}
	}
}

// knownFault returns why a member's present input does not count, if that is known before translation.
func (d *Decision) knownFault(m *Member) error {
	if m.Situation == Paused && m.hasStake && m.Err == nil {
		// With nothing on record, the present input is the best guess at what the member shares with the others.
		m.lastGood = cmp.Or(m.lastGood, string(m.Input))
	}
	if m.Fate() == Keep {
		return d.whyKept(m)
	}
	return cmp.Or(m.Err, d.awaitHolder(m), d.facts.FinalizerRefusals[m.Name])
}

// keepsShare reports whether the source can tell, from the Stack, what a member that is left out adds to the shared resources.
func (d *Decision) keepsShare(m *Member) bool {
	return d.sharing != nil && m.isPrimary() && m.Record.LastGoodInput != ""
}

// freeze keeps the resources of a member that has no usable input as they are.
func (d *Decision) freeze(m *Member) {
	// Whatever has no member on record may be what the predecessor made for this one.
	mayOwnAnything := m.Auxiliary && m.Record.Inherited && m.Record.LastGoodInput == ""
	if !mayOwnAnything && !m.Record.HadFinalizer && !m.ownsAnyOf(d.Records) {
		return
	}
	d.Desired.Frozen[m.Name] = true
	// A primary member has a share in what all members use, such as a load balancer's ports. Once the shares are on
	// record, one without a last good input is known to have none.
	shareIsUnknown := m.isPrimary() && d.sharing == nil
	d.Desired.Partial = d.Desired.Partial || mayOwnAnything || shareIsUnknown
}

// TranslationFailed reports whether the stack is wanted and nothing could be translated, so that nothing was compared.
func (d *Decision) TranslationFailed() bool {
	translatedAny := slices.ContainsFunc(d.Members, func(m *Member) bool { return m.translated })
	noUsableInput := d.hasActivePrimary() && !translatedAny
	return noUsableInput || d.translateErr != nil
}
