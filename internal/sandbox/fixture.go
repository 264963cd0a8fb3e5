package sandbox

import (
	"context"
	"fmt"
	"net/netip"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	waftypes "github.com/aws/aws-sdk-go-v2/service/wafv2/types"

	"github.com/moorline/moorline/internal/sandbox/awssim"
)

const clusterTag = "kubernetes.io/cluster/" + ClusterName

// createFixture makes, through the SDK, what the simulator starts with, apart from IPv6.
func createFixture(ctx context.Context, config aws.Config) (awssim.Fixture, error) {
	f := awssim.Fixture{Region: config.Region, Subnets: map[string]string{}}
	identity, err := sts.NewFromConfig(config).GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return f, err
	}
	f.AccountID = *identity.Account
	if err := createNetwork(ctx, ec2.NewFromConfig(config), &f); err != nil {
		return f, err
	}
	for domain, arn := range map[string]*string{"shop.example.com": &f.CertARN, "*.example.org": &f.CertARN2} {
		certificate, err := acm.NewFromConfig(config).RequestCertificate(ctx, &acm.RequestCertificateInput{DomainName: &domain})
		if err != nil {
			return f, err
		}
		*arn = *certificate.CertificateArn
	}
	acl, err := wafv2.NewFromConfig(config).CreateWebACL(ctx, &wafv2.CreateWebACLInput{
		Name: new(ClusterName), Scope: waftypes.ScopeRegional,
		DefaultAction:    &waftypes.DefaultAction{Allow: &waftypes.AllowAction{}},
		VisibilityConfig: &waftypes.VisibilityConfig{MetricName: new(ClusterName)},
	})
	if err != nil {
		return f, err
	}
	f.WebACLARN = *acl.Summary.ARN
	return f, nil
}

func createNetwork(ctx context.Context, api *ec2.Client, f *awssim.Fixture) error {
	vpc, err := api.CreateVpc(ctx, &ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/16")})
	if err != nil {
		return err
	}
	f.VPCID = *vpc.Vpc.VpcId
	gateway, err := api.CreateInternetGateway(ctx, &ec2.CreateInternetGatewayInput{})
	if err != nil {
		return err
	}
	if _, err := api.AttachInternetGateway(ctx, &ec2.AttachInternetGatewayInput{VpcId: &f.VPCID, InternetGatewayId: gateway.InternetGateway.InternetGatewayId}); err != nil {
		return err
	}
	group, err := api.CreateSecurityGroup(ctx, &ec2.CreateSecurityGroupInput{
		VpcId: &f.VPCID, GroupName: new(ClusterName + "-nodes"), Description: new("nodes"),
		TagSpecifications: tagged(ec2types.ResourceTypeSecurityGroup, map[string]string{clusterTag: "owned"}),
	})
	if err != nil {
		return err
	}
	f.NodeSecurityGroupID = *group.GroupId

	for i, letter := range []string{"a", "b", "c"} {
		zone, private := f.Region+letter, 64+16*i
		for _, s := range []struct {
			name, role string
			block      int
		}{{"public-" + letter, "elb", 16 * i}, {"private-" + letter, "internal-elb", private}} {
			subnet, err := api.CreateSubnet(ctx, &ec2.CreateSubnetInput{
				VpcId: &f.VPCID, AvailabilityZone: &zone, CidrBlock: new(fmt.Sprintf("10.0.%d.0/20", s.block)),
				TagSpecifications: tagged(ec2types.ResourceTypeSubnet, map[string]string{"Name": s.name, "kubernetes.io/role/" + s.role: "1", clusterTag: "shared"}),
			})
			if err != nil {
				return err
			}
			f.Subnets[s.name] = *subnet.Subnet.SubnetId
		}
		node := awssim.Node{
			Name: "node-" + letter, Zone: zone,
			Address: netip.MustParseAddr(fmt.Sprintf("10.0.%d.10", private)),
			PodCIDR: netip.MustParsePrefix(fmt.Sprintf("10.0.%d.0/24", private+1)),
		}
		launched, err := api.RunInstances(ctx, &ec2.RunInstancesInput{
			ImageId: new("ami-12c6146b"), MinCount: new(int32(1)), MaxCount: new(int32(1)),
			SubnetId: new(f.Subnets["private-"+letter]), PrivateIpAddress: new(node.Address.String()), SecurityGroupIds: []string{f.NodeSecurityGroupID},
		})
		if err != nil {
			return err
		}
		node.InstanceID = *launched.Instances[0].InstanceId
		f.Nodes = append(f.Nodes, node)
	}
	return nil
}

func tagged(resource ec2types.ResourceType, tags map[string]string) []ec2types.TagSpecification {
	specification := ec2types.TagSpecification{ResourceType: resource}
	for key, value := range tags {
		specification.Tags = append(specification.Tags, ec2types.Tag{Key: &key, Value: &value})
	}
	return []ec2types.TagSpecification{specification}
}
