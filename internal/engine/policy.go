package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	moorlinev1 "github.com/moorline/moorline/api/moorline/v1alpha1"
	"github.com/moorline/moorline/internal/source"
)

// DriftPolicy is what to do about changes made in AWS, least cautious first. It
// is a pflag.Value.
type DriftPolicy int

const (
	// Repair puts them back.
	Repair DriftPolicy = iota
	// Report shows and leaves them; edits still apply.
	Report
	// Pause writes nothing but targets.
	Pause
)

var policyNames = []string{"repair", "report", "pause"}

func (p DriftPolicy) String() string { return policyNames[p] }

// Type names the flag's values.
func (DriftPolicy) Type() string { return strings.Join(policyNames, "|") }

// Set reads a policy's name.
func (p *DriftPolicy) Set(text string) error {
	i := slices.Index(policyNames, strings.ToLower(strings.TrimSpace(text)))
	if i < 0 {
		return fmt.Errorf("%q is not one of %s", text, strings.Join(policyNames, ", "))
	}
	*p = DriftPolicy(i)
	return nil
}

// wishes are what a member's moorline.dev annotations say.
type wishes struct {
	policy DriftPolicy
	// pausedUntil is when a pause runs out, if it does.
	pausedUntil      time.Time
	retain           bool
	allowReplacement bool
	adopt            bool
	lookup           string
	warnings         []source.Warning
}

// readWishes takes a value that it cannot read the cautious way, and warns.
func readWishes(m source.Membership, policy DriftPolicy) wishes {
	w := wishes{policy: policy}
	value := func(key string) (string, bool) {
		text := strings.TrimSpace(m.Object.GetAnnotations()[key])
		return text, text != ""
	}
	warn := func(key, format string, args ...any) {
		w.warnings = append(w.warnings, source.Warning{Member: m.Name(), Reason: "InvalidAnnotation", Message: "annotation " + key + ": " + fmt.Sprintf(format, args...)})
	}

	if text, ok := value(moorlinev1.DriftPolicyAnnotation); ok {
		if err := w.policy.Set(text); err != nil {
			w.policy = max(policy, Report)
			warn(moorlinev1.DriftPolicyAnnotation, "%v; %s is used", err, w.policy)
		}
	}
	if text, ok := value(moorlinev1.PauseUntilAnnotation); ok {
		until, err := time.Parse(time.RFC3339, strings.Replace(strings.ToUpper(text), " ", "T", 1))
		switch {
		case err != nil:
			w.policy = Pause
			warn(moorlinev1.PauseUntilAnnotation, "%q is not a time with a zone, such as 2030-01-31T18:00:00Z; the pause has no end", text)
		case time.Now().Before(until):
			w.policy, w.pausedUntil = Pause, until
		case w.policy == Pause:
			w.policy = policy
		}
	}
	if text, ok := value(moorlinev1.DeletionPolicyAnnotation); ok {
		w.retain = !strings.EqualFold(text, "delete")
		if w.retain && !strings.EqualFold(text, "retain") {
			warn(moorlinev1.DeletionPolicyAnnotation, "%q is not one of delete, retain; retain is used", text)
		}
	}
	if text, ok := value(moorlinev1.AllowReplacementAnnotation); ok {
		var err error
		if w.allowReplacement, err = strconv.ParseBool(text); err != nil {
			warn(moorlinev1.AllowReplacementAnnotation, "%q is not one of true, false; false is used", text)
		}
	}
	if text, ok := value(moorlinev1.AdoptAnnotation); ok {
		var err error
		if w.adopt, err = strconv.ParseBool(text); err != nil {
			w.adopt, w.lookup = true, text
		}
	}
	return w
}
