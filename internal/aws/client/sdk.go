package client

// This file holds what the kinds share in filling in the SDK's calls and taking their answers.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"
	"unique"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/moorline/moorline/internal/plan"
)

// settling is when to first try again what AWS refused because it has yet to
// catch up with an earlier change.
const settling = 500 * time.Millisecond

// WaitOn turns an error with one of the codes into a [plan.Wait] for what.
func WaitOn(err error, what string, codes ...string) error {
	if IsCode(err, codes...) {
		return plan.Wait(settling, "%s (%s)", what, Message(err))
	}
	return err
}

// Pager is any of the SDK's paginators.
type Pager[Page, Options any] interface {
	HasMorePages() bool
	NextPage(context.Context, ...func(*Options)) (Page, error)
}

// All returns the items of every page.
func All[Page, Options, Item any](ctx context.Context, pager Pager[Page, Options], items func(Page) []Item) ([]Item, error) {
	var all []Item
	for pager.HasMorePages() {
		page, err := pager.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, items(page)...)
	}
	return all, nil
}

// Optional returns nil for the zero value, which leaves a member out of a request.
func Optional[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// Map converts a list. It returns nil for an empty one, because AWS refuses
// many lists that are present and empty.
func Map[From, To any](list []From, convert func(From) To) []To {
	var out []To
	for _, item := range list {
		out = append(out, convert(item))
	}
	return out
}

// Index returns the items by id.
func Index[Item any](items []Item, id func(*Item) *string) map[string]*Item {
	index := make(map[string]*Item, len(items))
	for i := range items {
		index[*id(&items[i])] = &items[i]
	}
	return index
}

// Failure drops the output of a call that is made only for its effect.
func Failure[Output any](_ Output, err error) error { return err }

// TagList returns tags as a service's list, in the order of their keys.
func TagList[Tag any](tags map[string]string, tag func(key, value *string) Tag) []Tag {
	return Map(slices.Sorted(maps.Keys(tags)), func(key string) Tag { return tag(&key, new(tags[key])) })
}

// TagMap is the reverse of [TagList]. The tags of every resource are remembered, and most keys and values are the same
// on all of them, so equal ones share their bytes.
func TagMap[Tag any](list []Tag, parts func(Tag) (key, value *string)) map[string]string {
	tags := make(map[string]string, len(list))
	for _, tag := range list {
		key, value := parts(tag)
		tags[Shared(aws.ToString(key))] = Shared(aws.ToString(value))
	}
	return tags
}

// Shared returns one copy of a text that many things have, and that keeps no larger buffer alive.
func Shared(text string) string { return unique.Make(text).Value() }

// Sole returns the one resource that a read just after a create call has found, or a wait if AWS does not show it yet.
func Sole[S plan.Spec](found []plan.Found[S], err error) (plan.Found[S], error) {
	if len(found) > 0 {
		return found[0], err
	}
	if err == nil {
		err = plan.Wait(settling, "the new resource to become visible")
	}
	return plan.Found[S]{}, err
}

// Calls gathers the errors of calls that do not depend on each other, so that one that fails holds up no other.
type Calls struct{ errs []error }

// Add takes the results of an SDK call.
func (c *Calls) Add(_ any, err error) { c.errs = append(c.errs, err) }

// Err joins the errors.
func (c *Calls) Err() error { return errors.Join(c.errs...) }
