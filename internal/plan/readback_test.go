package plan_test

import (
	"context"
	"testing"
	"time"

	"github.com/moorline/moorline/internal/plan"
)

func TestUpdateIsNotDoneBeforeItIsReadBack(t *testing.T) {
	w := deafTable(t)
	w.deaf = false
	w.want(resource("t", table{Public: true})).pass().writes("update table t").waits("await table t", "public")
	w.quickPass().atRest()
}

func TestEditThatIsUndoneBeforeItShowsIsUndoneOnceItDoes(t *testing.T) {
	for name, edited := range map[string]table{"a field": {Public: true}, "one that is reset": {Policy: "p"}, "a key": {Settings: map[string]string{"a": "b"}}} {
		t.Run(name, func(t *testing.T) {
			w := deafTable(t).want(resource("t", edited)).pass().updates("table t")
			w.Desired.LeaveDrift = true
			w.want(resource("t", table{})).pass().pass().waits("await table t", "AWS to show")
			w.get("t").Spec, w.deaf = edited, false
			w.pass().updates("table t").pass().atRest()
		})
	}
}

func TestWriteThatNeverShowsIsNotAwaitedForEver(t *testing.T) {
	w := deafTable(t).want(resource("t", table{Public: true})).pass()
	w.wait(time.Minute)
	w.want(resource("t", table{})).pass().atRest()
}

func TestWriteToAFieldThatIsNoLongerManagedIsNotAwaited(t *testing.T) {
	deafTable(t).want(resource("t", table{Retention: 5})).pass().want(resource("t", table{})).pass().atRest()
}

func TestDeletionIsSentOnceAndAwaitedUntilItShows(t *testing.T) {
	w := deafTable(t)
	remains := w.get("t")
	w.want().pass().writes("delete table t").waits("await table t", "that it is gone")
	w.items = append(w.items, remains)
	w.pass().writes().waits("delete table "+remains.Name, "that it is gone")
	w.items = nil
	w.pass().atRest()
}

func TestImpairedResourceSaysWhyAndCanBeUpdated(t *testing.T) {
	w := newWorld(t).want(resource("t", table{})).settle()
	w.get("t").State, w.get("t").Detail = plan.Impaired, "its key is lost"
	w.pass().writes().fails("await table t", plan.Blocked, "its key is lost")
	w.want(resource("t", table{Public: true})).pass().writes("update table t")
}

// slowTables take a policy at once, and have all else wait.
type slowTables struct {
	tables
	policiesSent *int
}

func (k slowTables) Update(_ context.Context, u plan.Update[table]) error {
	if u.Changed(&u.Want.Policy) {
		*k.policiesSent++
		u.Accepted(&u.Want.Policy)
	}
	return plan.Wait(time.Second, "the table")
}

func TestFieldThatWasAcceptedIsNotSentAgainWithTheRest(t *testing.T) {
	w, sent := deafTable(t), 0
	w.Kinds[len(w.Kinds)-1] = plan.NewDriver(slowTables{tables{tagged[table]{kind[table]{w.cloud}}}, &sent})
	w.want(resource("t", table{Policy: "p", Public: true})).pass().pass().waits("update table t", "the table")
	if sent != 1 {
		t.Errorf("the policy was sent %d times", sent)
	}
	if applied := w.Records[0].Applied; applied["policy"] == "" || applied["public"] != "" {
		t.Errorf("the record has %v", applied)
	}
}
