package loadbalancer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/moorline/moorline/internal/annotation"
	"github.com/moorline/moorline/internal/aws/acm"
	"github.com/moorline/moorline/internal/aws/ec2"
	"github.com/moorline/moorline/internal/aws/elbv2"
	"github.com/moorline/moorline/internal/aws/inventory"
	"github.com/moorline/moorline/internal/aws/shield"
	"github.com/moorline/moorline/internal/aws/wafv2"
	"github.com/moorline/moorline/internal/stack"
)

// Facts is where translation reads AWS. What does not exist is an empty result,
// not an error.
type Facts struct {
	EC2    *ec2.Client
	ELB    *elbv2.Client
	ACM    *acm.Client
	WAF    *wafv2.Client
	Shield *shield.Client
}

// SecurityGroupIDs turns IDs and Name tags into IDs.
func SecurityGroupIDs(ctx context.Context, facts Facts, names []string) ([]string, error) {
	var ids []string
	for _, name := range names {
		found, err := facts.EC2.SecurityGroupIDs(ctx, name)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%q is neither the ID nor the Name tag of a security group in the cluster's VPC", name)
		}
		ids = append(ids, found...)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// ARN returns nameOrARN if it is an ARN, and else looks the name up with find.
func ARN(ctx context.Context, what, nameOrARN string, find func(context.Context, string) (string, error)) (string, error) {
	if strings.HasPrefix(nameOrARN, "arn:") {
		return nameOrARN, nil
	}
	arn, err := find(ctx, nameOrARN)
	if err == nil && arn == "" {
		err = fmt.Errorf("no %s is named %q in this account and region; create it or correct the name", what, nameOrARN)
	}
	return arn, err
}

// ExistingTargetGroup refers to a target group that is not ours, by ARN or name.
func (f Facts) ExistingTargetGroup(ctx context.Context, target annotation.Target) (stack.Ref, error) {
	arn, err := ARN(ctx, "target group", cmp.Or(target.TargetGroupARN, target.TargetGroupName), f.ELB.TargetGroupARN)
	return stack.Ref(arn), err
}

// DiscoverCertificates returns, in order of ARN, every certificate that covers
// one of hosts. It fails if a host has none.
func (o *Options) DiscoverCertificates(ctx context.Context, facts Facts, hosts []string) ([]string, error) {
	if len(hosts) == 0 {
		return nil, nil
	}
	return seek(ctx, func(ctx context.Context) ([]string, error) { return o.CertificatesOf(ctx, facts, hosts) })
}

// seek tries again with fresh facts when remembered ones give a Problem, since
// the user may have just made what is missing.
func seek[T any](ctx context.Context, find func(context.Context) (T, error)) (T, error) {
	var last error
	found, _ := inventory.Seek(ctx, func(ctx context.Context) (found T, final bool, _ error) {
		found, last = find(ctx)
		_, problem := errors.AsType[*Problem](last)
		return found, !problem, nil
	})
	return found, last
}

// CertificatesOf is DiscoverCertificates without a second look at ACM.
func (o *Options) CertificatesOf(ctx context.Context, facts Facts, hosts []string) ([]string, error) {
	certificates, err := facts.ACM.Certificates(ctx)
	if err != nil {
		return nil, err
	}
	var arns []string
	for _, host := range hosts {
		before := len(arns)
		for _, c := range certificates {
			if !slices.ContainsFunc(c.Names, func(name string) bool { return certifies(name, host) }) {
				continue
			}
			if allowed, err := o.discoverable(ctx, facts, c); err != nil {
				return nil, err
			} else if allowed {
				arns = append(arns, c.ARN)
			}
		}
		if len(arns) == before {
			return nil, &Problem{Setting: "certificate discovery", Err: fmt.Errorf("no issued ACM certificate covers the host %q", host)}
		}
	}
	slices.Sort(arns)
	return slices.Compact(arns), nil
}

// discoverable leaves out what was imported from a Secret: using that takes the
// right to name the Secret, and would keep its stack from deleting it.
func (o *Options) discoverable(ctx context.Context, facts Facts, listed acm.Certificate) (bool, error) {
	if imported, err := facts.ACM.IsImport(ctx, listed); imported || err != nil {
		return false, err
	}
	if len(o.CertificateAuthorities) == 0 {
		return true, nil
	}
	c, err := facts.ACM.Certificate(ctx, listed.ARN)
	return c != nil && slices.Contains(o.CertificateAuthorities, c.Authority), err
}

// CheckCertificates names a certificate that ACM is sure not to have. It would
// otherwise fail the listener, and with it everyone who shares the port.
func CheckCertificates(ctx context.Context, facts Facts, arns []string) error {
	for _, arn := range arns {
		if !strings.Contains(arn, ":acm:") {
			continue
		}
		if c, err := facts.ACM.Certificate(ctx, arn); c == nil && (err == nil || stack.ReasonOf(err) == stack.Invalid) {
			return fmt.Errorf("ACM has no certificate %q in this account and region; correct the ARN", arn)
		}
	}
	return nil
}

// certifies follows TLS, where a wildcard stands for exactly one label.
func certifies(name, host string) bool {
	_, parent, _ := strings.Cut(host, ".")
	return strings.EqualFold(name, host) || strings.EqualFold(name, "*."+parent)
}
