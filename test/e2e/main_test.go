// Package e2e tests the promises from outside: moorline runs as a process, against a real API server and
// through the real AWS SDK.
package e2e

import (
	"flag"
	"testing"

	"github.com/moorline/moorline/test/harness"
)

var (
	full = flag.Bool("full", false, "run the random tests at their full size")
	// A bound on time says nothing while other tests share the processors.
	timed = flag.Bool("timed", false, "hold deregistrations and repairs to their bounds in time; make bench does so, one test at a time")
	seed  = flag.Uint64("seed", 1, "seed of the random tests")
)

func sized(small, large int) int {
	if *full {
		return large
	}
	return small
}

func TestMain(m *testing.M) { harness.Main(m) }
