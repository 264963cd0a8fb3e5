package source

import "context"

// Claims is the engine as seen by a controller that works beside it on what a
// stack made, as the targets controller does.
type Claims interface {
	// BeginWrite returns a context in which AWS may be written on a stack's behalf,
	// if this process holds the stack. The stack is not handed over until
	// release is called, and the context ends if it is lost.
	BeginWrite(ctx context.Context, key Key) (held context.Context, release func(), ok bool)
	// Subscribe calls notify whenever this process gains or loses a stack. Nothing that is remembered of the stack can
	// then be trusted. notify must neither block nor use the Claims.
	Subscribe(notify func(Key))
	// Recheck asks for a stack to be read from AWS afresh.
	Recheck(key Key)
}
