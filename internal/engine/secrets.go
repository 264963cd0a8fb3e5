package engine

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// secret reads one Secret, past the cache, once for the whole assessment.
func (a *assessment) secret(ctx context.Context, key client.ObjectKey) (*corev1.Secret, error) {
	if known := a.secrets[key]; known != nil {
		return known, nil
	}
	if a.secrets == nil {
		a.secrets = map[client.ObjectKey]*corev1.Secret{}
	}
	secret := &corev1.Secret{}
	err := a.Live.Get(ctx, key, secret)
	if err != nil {
		secret = nil
	}
	a.secrets[key] = secret
	return secret, err
}

// secretVersion is a Secret as a pass saw it. One that it did not get has no version.
type secretVersion struct {
	key     client.ObjectKey
	version string
}

// followSecrets has the Secrets that the pass asked for polled, whether or not
// they exist. A watch would need the right to watch every Secret, which shows
// all their contents.
func (p *pass) followSecrets() {
	e, stackKey, before := p.Engine, p.key, p.tenure.following
	now := map[secretVersion]context.CancelFunc{}
	for key, secret := range p.secrets {
		seen := secretVersion{key: key}
		if secret != nil {
			seen.version = secret.ResourceVersion
		}
		if now[seen] = before[seen]; now[seen] == nil {
			var ctx context.Context
			ctx, now[seen] = context.WithCancel(p.tenure.ctx)
			go e.pollSecret(ctx, seen, func() { e.enqueue(stackKey, nil) })
		}
	}
	for seen, stop := range before {
		if now[seen] == nil {
			stop()
		}
	}
	p.tenure.following = now
}

func (e *Engine) pollSecret(ctx context.Context, seen secretVersion, changed func()) {
	wait.JitterUntilWithContext(ctx, func(ctx context.Context) {
		live := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}}
		if err := e.Live.Get(ctx, seen.key, live); client.IgnoreNotFound(err) == nil && live.ResourceVersion != seen.version {
			changed()
		}
	}, 2*e.PollPeriod, 0.5, true)
}
