package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/moorline/moorline/test/harness"
)

func TestRefusedEditStaysRefusedWhenTheStackIsLost(t *testing.T) {
	f := newFlats(t, "scheme=internet-facing")
	f.Apply(f.theirs())
	f.await(outsider, "blog.example.com/", blog)
	f.AwaitSettled(1)

	since := time.Now()
	for edit, refusal := range map[string]string{"inbound-cidrs=192.0.2.0/24": "would replace", "/>web": "would take requests from"} {
		f.Apply(f.theirs(edit))
		f.AwaitEvent(f.theirRef(), "Warning", refusal)
		f.LoseStack(f.stack())
		f.AwaitStack(f.stack(), "RecordLost", "moorline accept")
		f.Must(f.answers(outsider, "shop.example.com/home", harness.Namespace))
		f.Apply(f.theirs())
		f.AwaitStack(f.stack(), "Ready")
	}

	// Whoever states what is in force when the Stack is lost does not begin to decide it.
	f.Apply(f.theirs("inbound-cidrs=0.0.0.0/0"))
	f.LoseStack(f.stack())
	f.AwaitStack(f.stack(), "Ready")
	f.Apply(f.theirs("inbound-cidrs=10.0.0.0/8"))
	f.AwaitStack(f.stack(), "InvalidInput", "10.0.0.0/8")
	expectNoWrites(t, f.World, since)

	// A restored cluster has another UID, so it has to adopt the load balancer first.
	f.RetagCluster("the-cluster-before")
	since = time.Now()
	f.LoseStack(f.stack())
	f.AwaitStack(f.stack(), "Conflict", "another cluster")
	f.Apply(f.theirs("inbound-cidrs=10.0.0.0/8", "moorline.dev/adopt=true"))
	stack := f.AwaitStack(f.stack(), "RecordLost", "10.0.0.0/8")
	expectNoWrites(t, f.World, since)
	if len(stack.Status.ToAccept) != 1 || !strings.Contains(stack.Status.ToAccept[0], "ec2.SecurityGroup") {
		t.Errorf("the operator is asked to accept %q", stack.Status.ToAccept)
	}
	accept(f.World, stack.Name)
	f.AwaitStack(f.stack(), "Ready")
	awaitRules(f.World, f.ID(f.stack(), "ec2.SecurityGroup"), "tcp 80-80 from 10.0.0.0/8")
}

func TestKeptRestrictionStaysWhenTheStackIsLost(t *testing.T) {
	f := newFlats(t, "scheme=internet-facing", "inbound-cidrs=10.0.0.0/8")
	f.Apply(f.theirs("scheme=internet-facing"))
	f.await(insider, "blog.example.com/", blog)
	f.Delete("ingress/flats")
	f.AwaitGone("ingress/flats")
	group := f.ID(f.stack(), "ec2.SecurityGroup")

	f.LoseStack(f.stack())
	f.AwaitStack(f.stack(), "RecordLost", "10.0.0.0/8")
	f.Must(f.answers(outsider, "blog.example.com/", "nothing"))
	f.Apply(f.theirs("scheme=internet-facing", "inbound-cidrs=10.0.0.0/8"))
	f.AwaitStack(f.stack(), "Ready")
	f.AwaitSettled(1)

	t.Log("A namespace that has stated all that it relies on needs no operator, whatever has drifted.")
	f.controller.Stop()
	f.Delete(f.stack())
	openSSH(f.World, group)
	f.controller.Start()
	awaitRules(f.World, group, "tcp 80-80 from 10.0.0.0/8")
	f.AwaitStack(f.stack(), "Ready")
}
