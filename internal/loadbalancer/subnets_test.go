package loadbalancer

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/moorline/moorline/internal/aws/ec2"
	"github.com/moorline/moorline/internal/aws/elbv2"
)

func TestWhichSubnetOfAZoneIsChosen(t *testing.T) {
	subnet := func(id string, free int32, clusters ...string) ec2.Subnet {
		s := ec2.Subnet{ID: id, Zone: "a", FreeAddresses: free, Tags: map[string]string{}}
		for _, name := range clusters {
			s.Tags[clusterTagPrefix+name] = "shared"
		}
		return s
	}
	withIPv6 := subnet("2", 99)
	withIPv6.IPv6 = []netip.Prefix{netip.MustParsePrefix("2001:db8::/64")}
	for name, c := range map[string]struct {
		candidates  []ec2.Subnet
		addressType string
		want        string
	}{
		"the lowest ID":              {[]ec2.Subnet{subnet("2", 99), subnet("1", 99)}, IPv4, "1"},
		"this cluster's first":       {[]ec2.Subnet{subnet("1", 99), subnet("2", 99, "other", "demo")}, IPv4, "2"},
		"never only another's":       {[]ec2.Subnet{subnet("1", 99, "other")}, IPv4, ""},
		"not a full one":             {[]ec2.Subnet{subnet("1", 7), subnet("2", 8)}, IPv4, "2"},
		"unless it is already in it": {[]ec2.Subnet{subnet("0", 7), subnet("2", 8)}, IPv4, "0"},
		"IPv6 for dual stack":        {[]ec2.Subnet{subnet("1", 99), withIPv6}, "dualstack", "2"},
	} {
		x := expansion{options: &Options{}, owner: Owner{Cluster: "demo"}, lb: &LoadBalancer{IPAddressType: c.addressType}, live: &elbv2.Live{Subnets: []string{"0"}}}
		var got []string
		for _, s := range x.onePerZone(c.candidates) {
			got = append(got, s.ID)
		}
		if strings.Join(got, ",") != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}
