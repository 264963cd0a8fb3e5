package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ServiceNetwork is the Lattice service network of the same name, which Gateways of that name use.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=sn,categories=gateway-api
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Programmed",type=string,JSONPath=`.status.conditions[?(@.type=="Programmed")].status`
// +kubebuilder:printcolumn:name="ARN",type=string,JSONPath=".status.serviceNetworkARN"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type ServiceNetwork struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ServiceNetworkSpec   `json:"spec,omitempty"`
	Status ServiceNetworkStatus `json:"status,omitzero,omitempty"`
}

// ServiceNetworkList is a list of ServiceNetwork objects.
//
// +kubebuilder:object:root=true
type ServiceNetworkList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ServiceNetwork `json:"items"`
}

// ServiceNetworkSpec is empty: the name says all.
type ServiceNetworkSpec struct{}

// ServiceNetworkStatus identifies the network in AWS.
type ServiceNetworkStatus struct {
	// Conditions holds Accepted, and Programmed, which says whether the network exists.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// ServiceNetworkARN is the network's ARN.
	ServiceNetworkARN string `json:"serviceNetworkARN,omitempty"`

	// ServiceNetworkID is the network's id.
	ServiceNetworkID string `json:"serviceNetworkID,omitempty"`
}
