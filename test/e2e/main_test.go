// Package e2e tests the promises from outside: moorline runs as a process, against a real API server and
// through the real AWS SDK.
package e2e

import (
	"testing"

	"github.com/moorline/moorline/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
