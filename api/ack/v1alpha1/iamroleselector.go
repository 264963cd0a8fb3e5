package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// IAMRoleSelector chooses the IAM role through which resources are managed.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=iamroleselectors,scope=Cluster
// +kubebuilder:printcolumn:name=Role,type=string,JSONPath=`.spec.arn`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type IAMRoleSelector struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   IAMRoleSelectorSpec   `json:"spec,omitempty,omitzero"`
	Status IAMRoleSelectorStatus `json:"status,omitempty"`
}

// IAMRoleSelectorList is a list of IAMRoleSelector objects.
//
// +kubebuilder:object:root=true
type IAMRoleSelectorList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []IAMRoleSelector `json:"items"`
}

// IAMRoleSelectorSpec is a role and the objects that use it. All parts must match, and an empty one matches all.
type IAMRoleSelectorSpec struct {
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot be changed"
	ARN                   string            `json:"arn"`
	NamespaceSelector     NamespaceSelector `json:"namespaceSelector,omitempty"`
	ResourceLabelSelector *LabelSelector    `json:"resourceLabelSelector,omitempty"`
	// Any of these may match.
	ResourceTypeSelector []ResourceType `json:"resourceTypeSelector,omitempty"`
}

// NamespaceSelector selects namespaces.
type NamespaceSelector struct {
	Names         []string       `json:"names,omitempty"`
	LabelSelector *LabelSelector `json:"labelSelector,omitempty"`
}

// LabelSelector selects by labels.
type LabelSelector struct {
	MatchLabels map[string]string `json:"matchLabels,omitempty"`
}

// ResourceType selects by type. An empty part matches all.
type ResourceType struct {
	Group   string `json:"group,omitempty"`
	Version string `json:"version,omitempty"`
	Kind    string `json:"kind,omitempty"`
}

// IAMRoleSelectorStatus is empty.
type IAMRoleSelectorStatus struct{}
