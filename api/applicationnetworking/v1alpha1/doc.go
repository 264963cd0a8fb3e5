// Package v1alpha1 holds the types of the application-networking.k8s.aws API group, which configure VPC Lattice.
// Manifests written for the AWS Gateway API controller are valid as they are.
//
// +kubebuilder:object:generate=true
// +groupName=application-networking.k8s.aws
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupName is the name of the API group.
const GroupName = "application-networking.k8s.aws"

// GroupVersion is the group and version of these types.
var GroupVersion = schema.GroupVersion{Group: GroupName, Version: "v1alpha1"}

// AddToScheme registers these types.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion,
		&AccessLogPolicy{}, &AccessLogPolicyList{}, &IAMAuthPolicy{}, &IAMAuthPolicyList{},
		&TargetGroupPolicy{}, &TargetGroupPolicyList{}, &VpcAssociationPolicy{}, &VpcAssociationPolicyList{},
		&ServiceExport{}, &ServiceExportList{}, &ServiceImport{}, &ServiceImportList{}, &ServiceNetwork{}, &ServiceNetworkList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
