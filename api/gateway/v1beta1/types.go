// Package v1beta1 keeps the first version of the gateway.k8s.aws API served. It
// shares its schemas with v1, so that the API server converts between the two
// without a webhook. It imports only v1 and Kubernetes' API machinery.
//
// +kubebuilder:object:generate=true
// +groupName=gateway.k8s.aws
package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/moorline/moorline/api/gateway/v1"
)

// LoadBalancerConfiguration is the same as in v1, which new manifests should use.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type LoadBalancerConfiguration struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   v1.LoadBalancerConfigurationSpec `json:"spec,omitempty"`
	Status v1.ConfigurationStatus           `json:"status,omitempty,omitzero"`
}

// TargetGroupConfiguration is the same as in v1, which new manifests should use.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type TargetGroupConfiguration struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   v1.TargetGroupConfigurationSpec `json:"spec,omitempty"`
	Status v1.ConfigurationStatus          `json:"status,omitempty,omitzero"`
}

// ListenerRuleConfiguration is the same as in v1, which new manifests should use.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type ListenerRuleConfiguration struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   v1.ListenerRuleConfigurationSpec   `json:"spec,omitempty"`
	Status v1.ListenerRuleConfigurationStatus `json:"status,omitempty,omitzero"`
}
