package elbv2

import (
	"cmp"
	"slices"

	"github.com/moorline/moorline/internal/stack"
)

const (
	maxPriority = 50000
	// spacing is the gap left between rules, so that a new one is one write.
	spacing = 100
)

// Arrange keeps the numbers of as many rules as are already in order, and puts
// the others in the gaps between them. Where a gap is too small, the rules after
// it make way.
func (rules) Arrange(all []stack.Pair[Rule]) error {
	var wanted []stack.Pair[Rule]
	taken := map[int32]bool{}
	for _, p := range all {
		if p.Want == nil {
			taken[p.Have.Spec.Priority] = true
		} else {
			wanted = append(wanted, p)
		}
	}
	slices.SortStableFunc(wanted, func(a, b stack.Pair[Rule]) int { return cmp.Compare(a.Want.Priority, b.Want.Priority) })
	numbers := make([]int32, len(wanted))
	for i, p := range wanted {
		if p.Have != nil {
			numbers[i] = p.Have.Spec.Priority
		}
	}
	numbers = longestRise(numbers)
	if !fillGaps(numbers, taken) && !spread(numbers, 0, maxPriority+1, taken) {
		return stack.Refuse(stack.QuotaExceeded, "a listener has no room for %d rules", len(all))
	}
	for i, p := range wanted {
		p.Want.Priority = numbers[i]
	}
	return nil
}

// longestRise returns numbers with all but a longest increasing run set to zero.
func longestRise(numbers []int32) []int32 {
	// ends[n] is where the run of length n+1 with the lowest last number ends.
	var ends []int
	previous := make([]int, len(numbers))
	for i, number := range numbers {
		if number == 0 {
			continue
		}
		n, _ := slices.BinarySearchFunc(ends, number, func(end int, number int32) int { return cmp.Compare(numbers[end], number) })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	kept := make([]int32, len(numbers))
	for n := len(ends) - 1; n >= 0; n-- {
		kept[ends[n]] = numbers[ends[n]]
		if n > 0 {
			ends[n-1] = previous[ends[n]]
		}
	}
	return kept
}

// fillGaps numbers the zeros, giving up the next kept number whenever they do
// not fit before it. It fails if those at the end do not fit.
func fillGaps(numbers []int32, taken map[int32]bool) bool {
	start, low := 0, int32(0)
	for i, high := range numbers {
		if high != 0 && spread(numbers[start:i], low, high, taken) {
			start, low = i+1, high
		}
	}
	return spread(numbers[start:], low, maxPriority+1, taken)
}

// spread fills numbers with free ones that lie strictly between low and high.
func spread(numbers []int32, low, high int32, taken map[int32]bool) bool {
	step := max(1, min(spacing, (high-low)/int32(len(numbers)+1)))
	for i := range numbers {
		for low += step; taken[low]; {
			low++
		}
		numbers[i] = low
	}
	return low < high
}
