package targets

import (
	"fmt"
	"time"

	"github.com/spf13/pflag"
)

// Options are the flags that concern targets.
type Options struct {
	MaxTargets    int
	MaxPollPeriod time.Duration
	InjectGates   bool
	GroupTags     map[string]string
}

// AddFlags registers the flags, under the names and defaults of the AWS Load Balancer Controller.
func (o *Options) AddFlags(fs *pflag.FlagSet) {
	fs.IntVar(&o.MaxTargets, "max-targets-per-target-group", 0, "register no more targets than this in one target group; 0 leaves the limit to AWS")
	fs.DurationVar(&o.MaxPollPeriod, "targetgroupbinding-requeue-duration", 15*time.Second, "longest time between health reads for a pod that waits at its readiness gate")
	fs.BoolVar(&o.InjectGates, "enable-pod-readiness-gate-inject", true, "give new pods readiness gates in the namespaces that ask for them")
	fs.StringToStringVar(&o.GroupTags, "service-target-eni-security-group-tags", nil, "tags, besides the cluster's, of the security group to open when a target has several")
}

// Validate returns what is wrong with the flags' values.
func (o *Options) Validate() error {
	if o.MaxTargets < 0 {
		return fmt.Errorf("--max-targets-per-target-group: %d is negative; 0 means no limit", o.MaxTargets)
	}
	return nil
}
