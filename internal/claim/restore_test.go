package claim

import (
	"context"
	"errors"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
)

const address = "web.example.com"

// withDeletedStack returns a leader that has stored an address, and has just heard that its Stack was deleted.
func withDeletedStack(t *testing.T) (apiServer, *process) {
	s, leader, held := withFirstLeader(t)
	status := held.Stored().Status
	status.Address = address
	must(t, held.Save(t.Context(), status))
	must(t, s.Delete(t.Context(), held.Stored()))
	leader.NoticeLoss(web, held.Stored(), true)
	return s, leader
}

func TestDeletedStackIsPutBackUnlessSomebodyElseMayHaveGoneOn(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(*testing.T, apiServer, *process)
		// want is the address in the Stack afterwards.
		want string
		// isOver says that the term has ended, so that the claim is left for DrainAll.
		isOver bool
	}{
		"nothing happens":   {func(*testing.T, apiServer, *process) {}, address, false},
		"the term runs out": {func(_ *testing.T, _ apiServer, leader *process) { leader.lapse() }, "", true},
		"another shard makes a new Stack": {func(t *testing.T, s apiServer, _ *process) {
			_, err := s.elect("b", "b_1").Acquire(t.Context(), web)
			must(t, err)
		}, "", false},
	} {
		t.Run(name, func(t *testing.T) {
			s, leader := withDeletedStack(t)
			c.meanwhile(t, s, leader)
			err := leader.DropIfLost(t.Context(), web)
			if isKept, hasFailed := leader.Held(web) != nil, err != nil; isKept != c.isOver || hasFailed != c.isOver {
				t.Errorf("the lost claim is kept: %v, with the error %v; want both only once the term is over", isKept, err)
			}
			stored, err := Load(t.Context(), s, web)
			must(t, err)
			if stored.Status.Address != c.want || leader.OfThisShard(stored.Status.Claim) {
				t.Errorf("the Stack has the address %q and the claim %+v, want %q and no claim of ours", stored.Status.Address, stored.Status.Claim, c.want)
			}
		})
	}
}

func TestCopyOfADeletedStackIsKeptUntilItCanBePutBack(t *testing.T) {
	s, leader := withDeletedStack(t)
	outage := errors.New("the CRD is being deleted")
	leader.Kube = interceptor.NewClient(s, interceptor.Funcs{
		Create: func(context.Context, client.WithWatch, client.Object, ...client.CreateOption) error { return outage },
	})
	if err := leader.DropIfLost(t.Context(), web); !errors.Is(err, outage) {
		t.Fatalf("the failure to put it back is reported as %v", err)
	}
	leader.Kube = s
	must(t, leader.DropIfLost(t.Context(), web))
	held, err := leader.Acquire(t.Context(), web)
	must(t, err)
	if got := held.Stored().Status.Address; got != address || held.Err() != nil {
		t.Errorf("the next claim finds the address %q, and has ended with %v", got, held.Err())
	}
}
