package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/test/harness"
)

// Only the Stack knows which tags and attributes an edit takes away.
func TestEditIsAppliedInFullIfItsStackIsDeletedMeanwhile(t *testing.T) {
	t.Parallel()
	for _, s := range subjects[:sized(1, len(subjects))] {
		t.Run(cmp.Or(s.name, s.source), func(t *testing.T) {
			w := newTrial(t, s)
			w.watched = s
			c := w.StartController(append([]string{"--drain-period=50ms", "--poll-period=100ms", withAccelerators}, s.flags...)...)
			w.Apply(s.versions[1])
			want := w.reference()
			// The edit is made again and again, with the Stacks deleted ahead of its first write to one, then its second, and so on.
			for nth, struck := int64(1), true; struck; nth++ {
				w.Apply(s.versions[0])
				w.reference()
				var writes atomic.Int64
				c.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
					isWrite := r.Method == http.MethodPut && strings.Contains(r.URL.Path, "/stacks/")
					if isWrite && writes.Add(1) == nth {
						if err := w.Kube.DeleteAllOf(w.Ctx, &moorlinev1.Stack{}); err != nil {
							t.Error(err)
						}
					}
					next.ServeHTTP(rw, r)
				})
				w.Apply(s.versions[1])
				w.awaitState(fmt.Sprintf("AWS is as edited, with the Stacks deleted at write %d", nth), want, func() {})
				w.AwaitSettled(1)
				c.Intercept(nil)
				struck = writes.Load() >= nth
				if nth == 1 && !struck {
					t.Fatal("the edit wrote no Stack")
				}
			}
		})
	}
}

func TestDeletedStackComesBackWithWhatOnlyItKnew(t *testing.T) {
	f := newFlats(t, "scheme=internet-facing")
	f.Apply(f.theirs())
	f.await(outsider, "blog.example.com/", blog)
	f.AwaitSettled(1)
	group, since := f.ID(f.stack(), "ec2.SecurityGroup"), time.Now()
	f.Apply(f.theirs("inbound-cidrs=192.0.2.0/24"))
	before := f.AwaitStack(f.stack(), "InvalidInput", "would replace")

	f.Delete(f.stack())
	harness.Await(f.World, f.stack(), "is back and claimed", func(s *moorlinev1.Stack) bool { return s.UID != before.UID && s.Status.Claim != nil })
	f.AwaitEvent(f.stack(), "Warning", "put back")
	expectNoWrites(t, f.World, since)

	t.Log("The refused edit stays refused, and the last good version goes on healing with no operator's help.")
	openSSH(f.World, group)
	f.controller.Restart(append(f.controller.Flags, quickChecks)...)
	awaitRules(f.World, group, "tcp 80-80 from 0.0.0.0/0")
	f.AwaitStack(f.stack(), "InvalidInput", "would replace")
}
