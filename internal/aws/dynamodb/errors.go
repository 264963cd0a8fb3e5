package dynamodb

import (
	"cmp"
	"errors"
	"regexp"

	"github.com/aws/smithy-go"

	"github.com/moorline/moorline/internal/aws/client"
	"github.com/moorline/moorline/internal/plan"
)

// passing matches the refusals that end by themselves. Only their words tell them from a quota or from bad input:
// too many tables or indexes at work, tags that were changed a moment ago, and the half hour after a change of the time to live.
var passing = regexp.MustCompile(`simultaneously|tags are being updated|Time to live has been modified multiple times`)

func waitIfPassing(err error) error {
	refusal, answered := errors.AsType[smithy.APIError](err)
	if answered && client.IsCode(err, "LimitExceededException", "ValidationException") && passing.MatchString(refusal.ErrorMessage()) {
		// The error's own text would advise raising a quota.
		return plan.Wait(pause, "DynamoDB to take another change (%s)", refusal.ErrorMessage())
	}
	return err
}

// outcome gathers what came of calls that do not depend on each other. A failure is never hidden by a wait.
type outcome struct {
	failures []error
	wait     error
}

// add reports whether the call succeeded.
func (o *outcome) add(err error) bool {
	err = client.WaitOn(waitIfPassing(err), "the table's last change to finish", "ResourceInUseException", "ContinuousBackupsUnavailableException")
	if plan.IsWaiting(err) {
		o.wait = cmp.Or(o.wait, err)
	} else {
		o.failures = append(o.failures, err)
	}
	return err == nil
}

func (o *outcome) err() error { return cmp.Or(errors.Join(o.failures...), o.wait) }
