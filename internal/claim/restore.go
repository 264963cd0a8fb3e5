package claim

// Only a Stack knows the last good version of an invalid object, who decides a shared setting, and which tags and
// attributes an edit takes away. The holder of its claim has a copy, so a Stack that somebody deletes is put back.

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
)

// restore creates the Stack of a lost claim as it was last written, and unclaimed. One that exists is left as it is.
func (c *Claims) restore(ctx context.Context, lost *Claim) error {
	// Once the term is over, a later leader may have gone on with the stack and ended it.
	if err := c.term.Check(); err != nil {
		return err
	}
	last := lost.Stored()
	// The labels and owners that others gave it are left out, since they may be why it was deleted.
	stack := &moorlinev1.Stack{ObjectMeta: metav1.ObjectMeta{Name: last.Name}, Spec: last.Spec, Status: *last.Status.DeepCopy()}
	setClaim(stack, nil)
	if err := c.Kube.Create(ctx, stack); err != nil {
		return client.IgnoreAlreadyExists(fmt.Errorf("putting back the deleted Stack %s: %w", stack.Name, err))
	}
	c.Events.Event(stack, corev1.EventTypeWarning, Restored, "The Stack was deleted while it was in use, and has been put back as it was")
	return nil
}
