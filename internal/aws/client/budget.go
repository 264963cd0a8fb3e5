package client

import (
	"context"
	"slices"
	"sync"
)

// backgroundShare is the part of a rate limit that drift checks may use.
const backgroundShare = 0.2

// budget is one account's and region's rate limits.
type budget struct {
	options Options

	mu      sync.Mutex
	shards  int
	buckets map[bucketKey]*bucket
	byCall  map[call][]*bucket
}

type bucketKey struct {
	limit     int
	operation string
}

func newBudget(options Options, shards int) *budget {
	return &budget{options: options, shards: shards, buckets: map[bucketKey]*bucket{}, byCall: map[call][]*bucket{}}
}

func (b *budget) bucketsOf(c call) []*bucket {
	b.mu.Lock()
	defer b.mu.Unlock()
	if buckets, ok := b.byCall[c]; ok {
		return buckets
	}
	var buckets []*bucket
	for i, t := range slices.Concat(b.options.Throttles, published) {
		if t.service != c.service || !t.operations.MatchString(c.operation) {
			continue
		}
		key := bucketKey{limit: i}
		if t.each {
			key.operation = c.operation
		}
		if b.buckets[key] == nil {
			scale := b.options.RateMultiplier
			if i < len(b.options.Throttles) {
				scale = 1
			}
			// A limit of one call a second leaves nothing to take a fifth of.
			capped := !b.options.UncapBackground && t.perSecond > 1
			b.buckets[key] = newBucket(t.perSecond*scale, float64(t.burst-t.reserve)*scale, b.shards, capped)
			b.buckets[key].reserve = float64(t.reserve) * scale
		}
		buckets = append(buckets, b.buckets[key])
	}
	b.byCall[c] = buckets
	return buckets
}

func (b *budget) acquire(ctx context.Context, c call) error {
	for _, bucket := range b.bucketsOf(c) {
		if err := bucket.take(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

func (b *budget) throttled(c call) {
	for _, bucket := range b.bucketsOf(c) {
		bucket.backOff()
	}
}

func (b *budget) divide(shards int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.shards = shards
	for _, bucket := range b.buckets {
		bucket.divide(shards)
	}
}
