package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ServiceExport puts the pods of the Service of the same name into Lattice target groups, to which any cluster of
// the account can route through a ServiceImport. It needs the annotation
// application-networking.k8s.aws/federation: amazon-vpc-lattice.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type ServiceExport struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ServiceExportSpec   `json:"spec,omitempty"`
	Status ServiceExportStatus `json:"status,omitzero,omitempty"`
}

// ServiceExportList is a list of ServiceExport objects.
//
// +kubebuilder:object:root=true
type ServiceExportList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ServiceExport `json:"items"`
}

// ServiceExportSpec says what is exported.
type ServiceExportSpec struct {
	// ExportedPorts get a target group each. Without any, there is one for all of the Service's ports.
	ExportedPorts []ExportedPort `json:"exportedPorts,omitempty"`
}

// ExportedPort is one of the Service's ports.
type ExportedPort struct {
	// Port is its number.
	Port int32 `json:"port"`

	// RouteType is the sort of route that can import it.
	// +kubebuilder:validation:Enum=HTTP;GRPC;TLS
	RouteType string `json:"routeType"`
}

// ServiceExportStatus says whether an export can be imported.
type ServiceExportStatus struct {
	// Conditions holds Ready, which is true when the target groups exist and hold the Service's pods.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
