package loadbalancer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func parse(flags ...string) (*Options, error) {
	o, fs := &Options{}, pflag.NewFlagSet("", pflag.ContinueOnError)
	o.AddFlags(fs)
	if err := fs.Parse(flags); err != nil {
		return o, err
	}
	return o, o.Validate()
}

func TestFlagsAsTypedMeanTheCleanValue(t *testing.T) {
	o, err := parse("--default-target-type=IP ", "--default-tags= a = b,", "--external-managed-tags=x, y,",
		"--feature-gates= enabletcpudplistener = True, NLBSecurityGroup=false,", "--feature-gates=EnableRGTAPI=true")
	got := fmt.Sprintln(err, o.DefaultTargetType, o.DefaultTags, o.ExternalTags, o.Gates, o.Gates.On(EnableIPTargetType))
	if want := "<nil> ip map[a:b] [x y] EnableRGTAPI=true,EnableTCPUDPListener=true,NLBSecurityGroup=false true\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
	if notes := o.Unsupported(); len(notes) != 1 || !strings.Contains(notes[0], "EnableRGTAPI") {
		t.Errorf("unsupported: %q", notes)
	}
}

func TestWrongFlagsAreAllNamed(t *testing.T) {
	for flags, wanted := range map[string][]string{
		"--feature-gates=NLBSecurityGroups=false,ALBSingleSubnet":                {"the nearest is NLBSecurityGroup", "write ALBSingleSubnet=true"},
		"--default-load-balancer-scheme=public --backend-security-group=nodes":   {`"public" is not one of`, `"nodes" must be an ID`},
		"--default-tags=a=b --external-managed-tags=a,elbv2.k8s.aws/cluster":     {"--default-tags: tag \"a\" is in", "records who owns"},
		"--default-target-type=ip --feature-gates=EnableIPTargetType=false":      {"needs the feature gate"},
		"--required-secrets-label=team --default-tags=moorline.dev/cluster-uid=": {"is not key=value", "records who owns"},
	} {
		_, err := parse(strings.Fields(flags)...)
		for _, want := range wanted {
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s gives %v; want %s", flags, err, want)
			}
		}
	}
}
