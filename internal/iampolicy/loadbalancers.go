package iampolicy

import (
	"cmp"
	"slices"
)

const (
	elb        = "elasticloadbalancing"
	clusterTag = "elbv2.k8s.aws/cluster"
)

func loadBalancers(n Needs) []Statement {
	albs := n.Enabled("ingress") || n.Enabled("gateway")
	balancers := albs || n.Enabled("service")
	cluster := cmp.Or(n.Cluster, "*")
	ours := func(s Statement) Statement { return s.when("aws:ResourceTag/"+clusterTag, cluster) }
	marking := func(s Statement) Statement { return s.when("aws:RequestTag/"+clusterTag, cluster) }

	return slices.Concat(
		// Users' own target groups and the nodes' security groups carry no tag of ours.
		only(balancers || n.Enabled("binding"),
			allow("FillTargetGroups", elb, "DescribeTags", "DescribeTargetGroups", "DescribeTargetHealth", "RegisterTargets", "DeregisterTargets").
				and("ec2", "DescribeInstances", "DescribeNetworkInterfaces", "DescribeSecurityGroups", "DescribeSubnets", "DescribeVpcs",
					"AuthorizeSecurityGroupIngress", "RevokeSecurityGroupIngress")),
		only(balancers,
			allow("ReadLoadBalancers", elb, "DescribeLoadBalancers", "DescribeLoadBalancerAttributes", "DescribeCapacityReservation", "DescribeTargetGroupAttributes",
				"DescribeListeners", "DescribeListenerAttributes", "DescribeListenerCertificates", "DescribeRules", "DescribeTrustStores").
				and("ec2", "DescribeAvailabilityZones", "DescribeRouteTables").and("acm", "ListCertificates", "DescribeCertificate"),
			// ELB makes these calls, with the caller's permissions, while it creates a load balancer.
			allow("LetELBCheck", "ec2", "DescribeAccountAttributes", "DescribeAddresses", "DescribeInternetGateways", "DescribeIpamPools", "GetSecurityGroupsForVpc"),
			allow("LetELBCreateItsRole", "iam", "CreateServiceLinkedRole").when("iam:AWSServiceName", "elasticloadbalancing.amazonaws.com"),
			// The request's tags are not seen when the VPC is checked, so CreateSecurityGroup can have no condition.
			allow("CreateSecurityGroups", "ec2", "CreateSecurityGroup"),
			marking(allow("TagNewSecurityGroups", "ec2", "CreateTags")).when("ec2:CreateAction", "CreateSecurityGroup"),
			marking(allow("CreateLoadBalancers", elb, "CreateLoadBalancer", "CreateTargetGroup")),
			marking(allow("TagNewLoadBalancers", elb, "AddTags")).when(elb+":CreateAction", "Create*"),
			ours(allow("ChangeOurLoadBalancers", elb, "DeleteLoadBalancer", "DeleteTargetGroup", "ModifyLoadBalancerAttributes", "ModifyCapacityReservation", "ModifyIpPools",
				"SetIpAddressType", "SetSecurityGroups", "SetSubnets", "ModifyTargetGroup", "ModifyTargetGroupAttributes", "CreateListener", "AddTags", "RemoveTags").
				and("ec2", "DeleteSecurityGroup", "CreateTags", "DeleteTags")),
			// A listener or rule that was added by hand has no tags, and has to be removable.
			allow("ChangeListeners", elb, "ModifyListener", "ModifyListenerAttributes", "AddListenerCertificates", "RemoveListenerCertificates", "DeleteListener",
				"CreateRule", "ModifyRule", "SetRulePriorities", "DeleteRule", "AddTags", "RemoveTags").
				on("arn:*:"+elb+":*:*:listener/*", "arn:*:"+elb+":*:*:listener-rule/*")),
		only(balancers && n.Adoption, marking(allow("AdoptLoadBalancers", elb, "AddTags").and("ec2", "CreateTags"))),
		only(albs,
			allow("LetELBCheckCognito", "cognito-idp", "DescribeUserPoolClient"),
			marking(allow("ImportCertificates", "acm", "ImportCertificate", "AddTagsToCertificate")),
			allow("FindImportedCertificates", "acm", "ListTagsForCertificate"),
			ours(allow("ChangeOurCertificates", "acm", "ImportCertificate", "DeleteCertificate", "AddTagsToCertificate", "RemoveTagsFromCertificate"))),
		only(albs && n.WAF,
			allow("AttachWebACLs", "wafv2", "ListWebACLs", "ListResourcesForWebACL", "GetWebACLForResource", "AssociateWebACL", "DisassociateWebACL").and(elb, "SetWebAcl")),
		only(albs && n.Shield,
			allow("ProtectWithShield", "shield", "GetSubscriptionState", "DescribeProtection", "CreateProtection", "DeleteProtection")),
	)
}
