package drift

import (
	"context"
	"hash/crc32"
	"log/slog"
	"math"
	"slices"
	"sync"
	"time"

	awsclient "github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/engine"
	"github.com/moorline/moorline/internal/source"
)

// checkers is how many deep checks run at once.
const checkers = 4

// timetable says when each stack's deep check is due.
type timetable struct {
	period time.Duration
	// last is when each stack's latest check began.
	last map[source.Key]time.Time
}

func (t timetable) due(h engine.Held) time.Time {
	last, checked := t.last[h.Key]
	if checked = checked && last.After(h.Since); !checked {
		if h.Verified.IsZero() {
			return h.Since
		}
		// Stacks that were made together are spread over the period.
		phase := float64(crc32.ChecksumIEEE([]byte(h.Key.String()))) / math.MaxUint32
		last = h.Since.Add(-time.Duration(0.9 * phase * float64(t.period)))
	}
	if due := last.Add(t.period); !last.Before(h.SuspectUntil) || due.Before(h.SuspectUntil) {
		return due
	}
	return h.SuspectUntil
}

// checkDeeply gives each stack a full read once in every sync period. Where it
// can, it does so right after a sweep, whose listings are then new enough.
func (d *Detectors) checkDeeply(ctx context.Context, swept <-chan time.Time) {
	table := timetable{d.periods.Sync, map[source.Key]time.Time{}}
	pace := pace{detector: "deep", flag: "--sync-period", period: d.periods.Sync}
	ticker := time.NewTicker(min(d.periods.Sync/10, time.Second))
	defer ticker.Stop()
	var surveyed time.Time
	for {
		var since, horizon time.Time
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			since, horizon = time.Now(), time.Now()
		case since = <-swept:
			if d.periods.Sync < 2*d.periods.Sweep {
				continue
			}
			horizon = time.Now().Add(d.periods.Sweep)
		}
		held := d.engine.Held()
		d.note(&pace, oldest(held))
		d.checkDue(ctx, table, held, since, horizon, &pace)
		if len(held) > 0 && time.Since(surveyed) > d.periods.Sync {
			surveyed = time.Now()
			if err := d.engine.Survey(ctx); err != nil && ctx.Err() == nil {
				slog.Warn("Cannot look for orphans", "error", awsclient.Message(err))
			}
		}
	}
}

func (d *Detectors) checkDue(ctx context.Context, table timetable, held []engine.Held, since, horizon time.Time, pace *pace) {
	present := make(map[source.Key]bool, len(held))
	for _, h := range held {
		present[h.Key] = true
	}
	for key := range table.last {
		if !present[key] {
			delete(table.last, key)
		}
	}
	held = slices.DeleteFunc(held, func(h engine.Held) bool {
		due := table.due(h)
		// The look for a former owner's late write is of no use early.
		return due.After(horizon) || h.Since.After(since) || due.Equal(h.SuspectUntil) && due.After(since)
	})
	slices.SortFunc(held, func(a, b engine.Held) int { return table.due(a).Compare(table.due(b)) })

	turns := make(chan struct{}, checkers)
	var running sync.WaitGroup
	defer running.Wait()
	for i, h := range held {
		select {
		case <-ctx.Done():
			return
		case turns <- struct{}{}:
		}
		if i%50 == 49 {
			d.note(pace, oldest(d.engine.Held()))
		}
		// A first check can use whatever has been listed since the stack became ours.
		fresh := since
		if h.Verified.IsZero() && !table.last[h.Key].After(h.Since) {
			fresh = h.NotBefore
		}
		table.last[h.Key] = since
		running.Go(func() {
			d.engine.Check(h.Key, fresh)
			<-turns
		})
	}
}
