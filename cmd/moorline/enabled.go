package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/moorline/moorline/internal/spelling"
)

// allSources are the values of --sources. "binding" is users' own
// TargetGroupBindings, and comes with each source of load balancers.
var allSources = []string{"ingress", "service", "gateway", "binding", "lattice", "s3", "sqs", "sns", "dynamodb", "ecr", "iam"}

func (s *settings) enabled(source string) bool {
	return slices.Contains(s.sourceNames, source) || source == "binding" && slices.ContainsFunc([]string{"ingress", "service", "gateway"}, s.enabled)
}

func (s *settings) validateSources() error {
	var errs []error
	for i, name := range s.sourceNames {
		if s.sourceNames[i] = strings.ToLower(strings.TrimSpace(name)); s.sourceNames[i] != "" && !slices.Contains(allSources, s.sourceNames[i]) {
			nearest, _ := spelling.Nearest(name, allSources)
			errs = append(errs, fmt.Errorf("--sources: %q is not a source; the nearest is %s", name, nearest))
		}
	}
	return errors.Join(errs...)
}
