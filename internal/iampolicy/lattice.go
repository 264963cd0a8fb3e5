package iampolicy

const (
	vpcLattice   = "vpc-lattice"
	managedByTag = "application-networking.k8s.aws/ManagedBy"
)

func lattice(n Needs) []Statement {
	owner := "*"
	if n.Cluster != "" {
		owner = "*/" + n.Cluster + "/*"
	}
	marking := func(s Statement) Statement { return s.when("aws:RequestTag/"+managedByTag, owner) }
	return only(n.Enabled("lattice"),
		allow("ReadLattice", vpcLattice, "ListServices", "ListServiceNetworks", "ListServiceNetworkServiceAssociations", "ListServiceNetworkVpcAssociations",
			"ListListeners", "ListRules", "ListTargetGroups", "ListTargets", "ListAccessLogSubscriptions", "ListTagsForResource",
			"GetService", "GetServiceNetworkVpcAssociation", "GetListener", "GetRule", "GetTargetGroup", "GetAuthPolicy").
			and("acm", "ListCertificates", "ListTagsForCertificate"),
		marking(allow("CreateLattice", vpcLattice, "CreateService", "CreateServiceNetwork", "CreateServiceNetworkServiceAssociation", "CreateServiceNetworkVpcAssociation",
			"CreateListener", "CreateRule", "CreateTargetGroup", "CreateAccessLogSubscription", "TagResource")),
		// Policies apply to networks made elsewhere, users bind target groups of their own, and a listener or rule
		// that was added by hand has no tags.
		allow("ChangeLattice", vpcLattice, "RegisterTargets", "DeregisterTargets", "PutAuthPolicy", "DeleteAuthPolicy", "UpdateServiceNetwork",
			"UpdateListener", "DeleteListener", "UpdateRule", "BatchUpdateRule", "DeleteRule"),
		allow("ChangeOurLattice", vpcLattice, "UpdateService", "DeleteService", "DeleteServiceNetwork", "UpdateTargetGroup", "DeleteTargetGroup",
			"DeleteServiceNetworkServiceAssociation", "UpdateServiceNetworkVpcAssociation", "DeleteServiceNetworkVpcAssociation",
			"UpdateAccessLogSubscription", "DeleteAccessLogSubscription", "TagResource", "UntagResource").when("aws:ResourceTag/"+managedByTag, owner),
		// Lattice makes these calls with the caller's permissions.
		allow("LetLatticeCheck", "ec2", "DescribeVpcs", "DescribeSubnets", "DescribeSecurityGroups").
			and("logs", "CreateLogDelivery", "GetLogDelivery", "UpdateLogDelivery", "DeleteLogDelivery", "ListLogDeliveries", "DescribeLogGroups", "DescribeResourcePolicies"),
		allow("LetLatticeCreateItsRoles", "iam", "CreateServiceLinkedRole").when("iam:AWSServiceName", "vpc-lattice.amazonaws.com", "delivery.logs.amazonaws.com"))
}
