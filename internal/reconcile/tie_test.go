package reconcile

import (
	"errors"
	"testing"

	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/source"
)

func slipped(a *actor)      { unlisted(a); a.Err = errors.New("it names another resource") }
func onlyIntended(a *actor) { a.resource.ID = "" }

// crashed has lost all that was to be stored after the intents, and its finalizer.
func crashed(a *actor) {
	onlyIntended(a)
	noFinalizer(a)
	a.record.HadFinalizer, a.record.Unconfirmed, a.resource.Member = false, true, ""
}

func noResource(a *actor) { a.resource = nil }
func held(a *actor)       { a.HeldBy = "first" }

func TestEditDoesNotPartAnObjectFromItsResource(t *testing.T) {
	for what, c := range map[string]struct {
		traits  []trait
		refused bool
		want    Situation
	}{
		"the resource is made":                     {[]trait{slipped}, false, Unserved},
		"a replace has dropped the finalizer too":  {[]trait{slipped, noFinalizer}, false, Unserved},
		"the create call may have gone through":    {[]trait{slipped, onlyIntended}, false, Unserved},
		"only the intents were stored":             {[]trait{slipped, crashed}, false, Unserved},
		"the same, and the source sees no slip":    {[]trait{unlisted, crashed}, false, Relocated},
		"AWS has refused the create call":          {[]trait{slipped, onlyIntended}, true, Relocated},
		"AWS has refused to make it a second time": {[]trait{slipped}, true, Unserved},
		"its release has begun":                    {[]trait{slipped, onlyIntended, was(Relocated)}, false, Relocated},
		"nothing was made":                         {[]trait{slipped, noResource}, false, Relocated},
		"it was only a rival":                      {[]trait{slipped, was(Rival)}, false, Relocated},
		"the source sees no slip":                  {[]trait{unlisted}, false, Relocated},
		"it is deleted":                            {[]trait{slipped, terminating}, false, Deleted},
	} {
		facts := tableScene(member("it", c.traits...))
		if c.refused {
			facts.Refused = map[plan.Ref]bool{"it": true}
		}
		if got := decide(facts).Members[0].Situation; got != c.want {
			t.Errorf("%s: it is %q, want %q", what, got, c.want)
		}
	}
}

func TestStackHoldsAResourceOnlyForItsIncumbent(t *testing.T) {
	for what, c := range map[string]struct {
		traits []trait
		want   bool
	}{
		"it is served":        {nil, true},
		"it is being made":    {[]trait{onlyIntended}, true},
		"it is being deleted": {[]trait{was(Deleted)}, true},
		"nothing is made":     {[]trait{noResource}, false},
		"it is a rival":       {[]trait{was(Rival)}, false},
		"it is a namesake":    {[]trait{func(a *actor) { a.record.UID = "earlier" }}, false},
	} {
		it := member("it", c.traits...)
		if got := HoldsFor(tableScene(it).Stored, it.object.UID); got != c.want {
			t.Errorf("%s: got %t", what, got)
		}
	}
}

func TestSecondStackWaitsForTheOneThatHasTheResource(t *testing.T) {
	d := decide(tableScene(member("it", copied, held)))
	if c := conclude(d, d.Records); wanted(d) != "" || c.Outcome.Members[0].Reason != source.Progressing {
		t.Errorf("it wants %q, and says %+v", wanted(d), c.Outcome.Members[0])
	}
	d = decide(tableScene(member("it", copied, held, terminating)))
	if c := conclude(d, d.Records); len(c.Gone) > 0 || c.Ended {
		t.Errorf("a deleted object is let go before its resource is gone: %+v", c)
	}
	if d = decide(tableScene(member("it", held))); wanted(d) != "it=v1" {
		t.Errorf("a stack that has begun too wants %q", wanted(d))
	}
}
