package client

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/moorline/moorline/internal/plan"
)

func TestErrorsKeepAWSsReasonAndAdviseOnlyWhatHelps(t *testing.T) {
	const denied = "User: arn:aws:sts::1:assumed-role/moorline/1 is not authorized to perform: "
	for name, c := range map[string]struct {
		status        int
		code, message string
		reason        plan.Reason
		// ending is how the text ends, and attempts how often the call is sent if it may be repeated once.
		ending   string
		attempts int32
	}{
		"an action that the call needs besides its own": {400, "AccessDenied", denied + "ec2:GetCoipPoolUsage because no identity-based policy allows it",
			plan.AccessDenied, "allows it; allow the IAM action ec2:GetCoipPoolUsage for the controller's role", 1},
		"a denial without a cause": {403, "AccessDenied", "Access Denied",
			plan.AccessDenied, "Access Denied; check that the controller's role is allowed the IAM action sqs:ListQueues", 1},
		"the organisation":    {400, "AccessDenied", denied + "sqs:ListQueues with an explicit deny in a service control policy", plan.AccessDenied, "service control policy", 1},
		"a boundary":          {400, "AccessDenied", denied + "sqs:ListQueues because no permissions boundary allows it", plan.AccessDenied, "boundary allows it", 1},
		"an endpoint":         {400, "AccessDenied", denied + "sqs:ListQueues because no VPC endpoint policy allows it", plan.AccessDenied, "policy allows it", 1},
		"Block Public Access": {403, "AccessDenied", denied + "s3:PutBucketPolicy because of the BlockPublicPolicy setting", plan.AccessDenied, "BlockPublicPolicy setting", 1},
		"a part that differs each time": {403, "UnauthorizedOperation", denied + "ec2:CreateTags. Encoded authorization failure message: 4qTz-x",
			plan.AccessDenied, "ec2:CreateTags; allow the IAM action ec2:CreateTags for the controller's role", 1},
		"a quota that lasts":       {400, "LimitExceededException", "Only 1 index can be created at once", plan.QuotaExceeded, "or use less of it", 1},
		"a rate with that code":    {400, "LimitExceededException", "Rate exceeded for stream", plan.AWSError, "Rate exceeded for stream", 2},
		"SNS's word for a rate":    {429, "Throttled", "Slow down", plan.AWSError, "Slow down", 2},
		"a refusal":                {400, "InvalidParameterValue", "No such value", plan.Invalid, "No such value", 1},
		"AWS's fault, by any code": {503, "ValidationUnavailable", "Try later", plan.AWSError, "Try later", 2},
		"credentials to renew":     {400, "ExpiredToken", "The token has expired", plan.AWSError, "The token has expired", 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			loopback, _, requests := loopbackPool(t, func(_ int32, w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(c.status)
				_ = json.NewEncoder(w).Encode(map[string]string{"__type": c.code, "message": c.message})
			})
			err := listQueues(t.Context(), NewPool(loopback.base, "1", Options{MaxRetries: 1}), plan.Location{})
			if text := Message(err); !strings.HasPrefix(text, "sqs:ListQueues: "+c.code+": ") || !strings.HasSuffix(text, c.ending) {
				t.Errorf("the text is %q", text)
			}
			if plan.ReasonOf(err) != c.reason || plan.IsOutage(err) != (c.reason == plan.AWSError) || requests.Load() != c.attempts {
				t.Errorf("got %s after %d attempts; an outage: %t", plan.ReasonOf(err), requests.Load(), plan.IsOutage(err))
			}
		})
	}
}

func TestEndpointThatIsDownIsAnOutage(t *testing.T) {
	p, server, _ := loopbackPool(t, func(int32, http.ResponseWriter, *http.Request) {})
	server.Close()
	if err := listQueues(t.Context(), NewPool(p.base, "1", Options{}), plan.Location{}); !plan.IsOutage(err) {
		t.Errorf("got %v", err)
	}
}
