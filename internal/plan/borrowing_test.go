package plan_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/moorline/moorline/internal/plan"
)

// borrowing returns a world that asks for a balancer on which its owner has a pool, a firewall, and a listener with a rule.
func borrowing(t rapid.TB) *world {
	w := newWorld(t)
	w.Desired.Adopt, w.Desired.MayBorrow = true, true
	w.add("their-pool", "", pool{})
	w.add("their-lb", "lb", balancer{Scheme: "internal", Pools: plan.Set[plan.Ref]{"their-pool"}, Idle: 7}, keys{"owner": "them"})
	w.add("their-firewall", "", firewall{"their-lb"})
	w.add("their-listener", "", listener{Balancer: "their-lb", Port: 443, Pool: "their-pool"})
	w.add("their-rule", "", rule{Listener: "their-listener", Place: 1, Path: "/theirs", Pool: "their-pool"})
	return w
}

func (w *world) leftAsItWas(before string) {
	w.t.Helper()
	if after := w.String(); after != before || len(w.stored) > 0 {
		w.t.Fatalf("the cloud was\n%sand is\n%swith the records %v", before, after, w.stored)
	}
}

func lbWith(pools ...plan.Ref) plan.Resource {
	return resource("lb", balancer{Scheme: "internal", Pools: pools})
}

func TestBorrowedBalancerIsGivenBackAsItWas(t *testing.T) {
	w := borrowing(t)
	w.add("shared", "", pool{})
	before := w.String()
	resources := site("a")
	resources[0] = lbWith("shared", plan.RefTo[pool]("pool-a"))
	w.want(resources...).pass().waits("update balancer lb", "its adoption to be recorded").settle()
	if got := w.get("lb").Spec.(balancer).Pools; len(got) != 3 || !slices.Contains(got, "their-pool") {
		t.Errorf("got the pools %v, want the owner's and ours", got)
	}
	w.want().settle().leftAsItWas(before)
}

func TestBorrowedStaysBorrowed(t *testing.T) {
	for name, lose := range map[string]func(*world){
		"the request": func(*world) {},
		"the record":  func(w *world) { w.stored = nil },
		"the tags":    func(w *world) { w.get("lb").Tags = keys{"owner": "them"} },
	} {
		t.Run("without "+name, func(t *testing.T) {
			w := borrowing(t).want(site("a")...).settle()
			w.Desired.Adopt, w.Desired.MayBorrow = false, false
			lose(w)
			w.restart()
			w.want().settle()
			if len(w.items) != 5 || w.get("lb").Tags[plan.OriginTag] != "" {
				t.Errorf("want the owner's five resources, got\n%s", w.cloud)
			}
		})
	}
}

func TestRecordsThatDoNotSayWhatIsBorrowedLoseNeitherTheListenerNorADeletion(t *testing.T) {
	w := borrowing(t).want(site("a")...).settle()
	for i := range w.stored {
		w.stored[i].Created, w.stored[i].Borrowed = time.Time{}, false
	}
	delete(w.get("lb").Tags, plan.OriginTag)
	w.Desired.AdoptByName, w.Desired.Lookup = true, "their-lb"
	w.restart()
	w.settle().want().pass().writes("delete rule a", "retag listener web", "retag balancer lb", "delete pool pool-a")
}

func TestRecordsThatDoNotSayWhatWasAddedNeverLeaveOnlyAnotherStacksPoolAttached(t *testing.T) {
	w := borrowing(t)
	w.add("provided", "", pool{})
	edit(w.get("lb"), func(b *balancer) { b.Pools = nil })
	w.Desired.Provided = []string{"provided"}
	w.want(resource("p", pool{}), lbWith("provided", plan.RefTo[pool]("p"))).settle()
	for i := range w.stored {
		w.stored[i].Borrowed, w.stored[i].Added = false, nil
	}
	delete(w.get("lb").Tags, plan.OriginTag)
	w.Desired.AdoptByName, w.Desired.Lookup = true, "their-lb"
	w.restart()
	w.settle().want().pass().writes("retag balancer lb", "retag pool p")
}

func TestWhatIsEvidentlyOursIsGivenBackAlthoughTheRecordAndTheFootprintWereLost(t *testing.T) {
	w := borrowing(t)
	w.add("provided", "", pool{})
	w.add("unclear", "", pool{})
	w.Desired.Provided, w.Desired.OwnerTags = []string{"provided"}, keys{"example.com/stack": "ours"}
	r := lbWith("provided", "unclear")
	r.Tags = merged(w.Desired.OwnerTags, keys{"example.com/resource": "lb", "team": "shop"})
	delete(w.want(r).settle().get("lb").Tags, plan.FootprintTag)
	w.loseRecords().settle().want().settle()
	if got := plan.Text(w.get("lb").Spec.(balancer).Pools) + plan.Text(w.get("lb").Tags); got != `["their-pool", "unclear"]{"owner": "them", "team": "shop"}` {
		t.Errorf("got %s, want only what may be the owner's", got)
	}
}

func TestOwnersPartsStayWhileWeMeanToCreateOthers(t *testing.T) {
	w := borrowing(t).want(lb, web).settle()
	w.refuse = failing("create rule", errFault)
	w.want(site("a")...).pass()
	w.heal().pass().writes("create rule a")
	w.refuse = failing("create rule", errFault)
	w.want(site("a", "b")...).pass()
	w.heal().want(site("a")...).settle()
	if w.byID("their-rule") == nil {
		t.Errorf("the owner's rule is gone:\n%s", w.cloud)
	}
}

func TestUntaggedPartThatWeMadeUnheardIsOursToRemove(t *testing.T) {
	w := borrowing(t)
	w.remove("their-firewall")
	w.want(lb).settle().loseReply = failing("create", errFault)
	w.want(lb, guard).pass().heal().settle()
	w.want(lb).pass().writes("delete firewall firewall-1")
}

func TestGivingBackDoesNotLeaveTheOwnersListenersUnguarded(t *testing.T) {
	w := borrowing(t)
	w.remove("their-firewall")
	w.want(lb, guard).settle().want().pass().writes("retag balancer lb")
}

func TestOwnersPartIsFoundAgainAfterItWasGivenBack(t *testing.T) {
	borrowing(t).want(lb, guard).settle().want(lb).quickPass().want(lb, guard).quickPass().atRest()
}

func TestOwnersListenerThatWeUseOutlivesUs(t *testing.T) {
	w := borrowing(t)
	before := w.String()
	resources := site("a")
	resources[1] = resource("web", listener{Balancer: lbRef, Port: 443, Pool: "their-pool"})
	w.want(resources...).settle()
	if theirs, ours := w.byID("their-rule").Spec.(rule), w.get("a").Spec.(rule); theirs.Place != 1 || ours.Listener != "their-listener" {
		t.Errorf("got the owner's rule %+v and ours %+v", theirs, ours)
	}
	w.want().settle().leftAsItWas(before)
}

func TestOurListenerStaysForTheOwnersRuleInIt(t *testing.T) {
	w := borrowing(t).want(site("a")...).settle()
	w.add("their-other-rule", "", rule{Listener: plan.Ref(w.get("web").ID), Place: 9, Path: "/other"})
	w.want(lb).pass().writes("delete rule a", "retag listener web", "delete pool pool-a").settle()
	if w.byID("their-other-rule") == nil {
		t.Errorf("the owner's rule is gone:\n%s", w.cloud)
	}
}

func TestNothingIsRemovedFromABorrowedBalancerWhileItsContentsAreUnknown(t *testing.T) {
	for _, unreadable := range []string{"balancer", "listener", "rule"} {
		w := borrowing(t).want(site("a")...).settle()
		w.restart()
		w.unreadable[unreadable] = true
		w.want().pass().writes()
	}
}

func TestBorrowedBalancerKeepsItsOwnValuesOfWhatWasNotAskedFor(t *testing.T) {
	r := resource("lb", balancer{Scheme: "internal", Idle: 60})
	r.Defaults = []string{"idle"}
	borrowing(t).want(r).pass().writes("retag balancer lb").pass().atRest()
}

func TestElementThatWeTookOffIsTheOwnersIfItComesBack(t *testing.T) {
	w := borrowing(t)
	w.add("shared", "", pool{})
	w.want(lbWith("shared")).settle().want(lb).pass().writes("update balancer lb", "retag balancer lb")
	edit(w.get("lb"), func(b *balancer) { b.Pools = plan.Set[plan.Ref]{"their-pool", "shared"} })
	w.pass().atRest()
}

func TestOurPoolStaysIfItIsTheBorrowedBalancersLast(t *testing.T) {
	w := borrowing(t)
	edit(w.get("lb"), func(b *balancer) { b.Pools = nil })
	w.want(resource("p", pool{}), lbWith(plan.RefTo[pool]("p"))).settle()
	w.want().pass().writes("retag balancer lb", "retag pool p")
}

func TestBorrowedBalancerIsNeitherReplacedNorMadeAgain(t *testing.T) {
	w := borrowing(t).want(lb).settle()
	w.Desired.AllowReplacement = true
	w.want(resource("lb", balancer{Scheme: "public"})).pass().writes().fails("create balancer lb", plan.Blocked, "never replaced")
	w.Desired.Adopt = false
	w.remove("their-lb")
	w.want(site("a")...).pass().writes().fails("await balancer lb", plan.Conflict, "nothing is made in its place")
}

func TestBalancerThatWeCreatedIsNotBorrowedByNamingIt(t *testing.T) {
	w := newWorld(t).want(lb).settle()
	w.Desired.Adopt, w.Desired.AdoptByName, w.Desired.Lookup = true, true, w.get("lb").ID
	w.pass().atRest().want().pass().writes("delete balancer lb")
}
