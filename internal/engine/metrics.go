package engine

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/api/meta"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/source"
)

// No metric has a series for each stack, so there is none to forget with one.
type metrics struct {
	driftFound, driftRepaired, handoffs *prometheus.CounterVec
	passes                              *prometheus.HistogramVec
}

func newMetrics(registry prometheus.Registerer, e *Engine) *metrics {
	with := promauto.With(registry)
	counter := func(name, help, label string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	gauge := func(name, help string, value func(*reign) int) {
		with.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
			if r := e.reign.Load(); r != nil {
				return float64(value(r))
			}
			return 0
		})
	}
	gauge("moorline_leader", "1 while this process leads its shard.", func(*reign) int { return 1 })
	gauge("moorline_stacks_unclaimed", "Stacks that no shard selects.", func(r *reign) int { return r.countUnheld(unclaimed) })
	gauge("moorline_stacks_contested", "Stacks that this shard selects and another holds.", func(r *reign) int { return r.countUnheld(overlappingScopes) })
	gauge("moorline_orphans", "Stacks of this shard with resources that no object declares.", func(r *reign) int {
		orphans := 0
		for state, n := range e.census(r) {
			if state.reason == source.Orphaned {
				orphans += n
			}
		}
		return orphans
	})
	if registry != nil {
		registry.MustRegister(prometheus.CollectorFunc(e.collectStacks))
	}
	m := &metrics{
		driftFound:    counter("moorline_drift_found_total", "Resources found to have been changed in AWS.", "kind"),
		driftRepaired: counter("moorline_drift_repaired_total", "Resources put back after a change in AWS.", "kind"),
		handoffs:      counter("moorline_handoffs_total", "Stacks gained from or released to another shard.", "direction"),
		passes: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "moorline_pass_duration_seconds", Help: "Length of passes over a stack.", Buckets: []float64{0.005, 0.05, 0.25, 1, 5, 30},
		}, []string{"source"}),
	}
	m.handoffs.WithLabelValues("gained")
	m.handoffs.WithLabelValues("released")
	return m
}

func (r *reign) countUnheld(reason string) (n int) {
	for _, s := range r.all() {
		s.mu.Lock()
		if s.unheld.reason == reason && s.unheld.told {
			n++
		}
		s.mu.Unlock()
	}
	return n
}

type stackState struct{ source, reason string }

func (e *Engine) census(r *reign) map[stackState]int {
	counts := map[stackState]int{}
	for _, stored := range e.storedStacks(context.WithoutCancel(r.ctx)) {
		ready := meta.FindStatusCondition(stored.Status.Conditions, moorlinev1.StackReady)
		if claim := stored.Status.Claim; claim != nil && claim.Holder == r.Holder && ready != nil {
			counts[stackState{stored.Spec.Source, ready.Reason}]++
		}
	}
	return counts
}

var stacksDesc = prometheus.NewDesc("moorline_stacks", "Stacks that this shard holds, by the reason of their Ready condition.", []string{"source", "reason"}, nil)

func (e *Engine) collectStacks(out chan<- prometheus.Metric) {
	if r := e.reign.Load(); r != nil {
		for state, n := range e.census(r) {
			out <- prometheus.MustNewConstMetric(stacksDesc, prometheus.GaugeValue, float64(n), state.source, state.reason)
		}
	}
}
