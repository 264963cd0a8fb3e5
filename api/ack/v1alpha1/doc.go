// Package v1alpha1 holds what the services.k8s.aws groups share, and the kinds that serve them all.
// The fields are those of AWS Controllers for Kubernetes.
//
// +kubebuilder:object:generate=true
// +groupName=services.k8s.aws
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the group and version of these types.
var GroupVersion = schema.GroupVersion{Group: "services.k8s.aws", Version: "v1alpha1"}

// AddToScheme registers these types.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &FieldExport{}, &FieldExportList{}, &IAMRoleSelector{}, &IAMRoleSelectorList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
