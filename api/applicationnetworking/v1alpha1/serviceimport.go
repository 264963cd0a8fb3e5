package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ServiceImport lets a route name, as a backend, the export of the same name and namespace in any cluster of the
// account. Annotations narrow the choice, or name a target group instead.
//
// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type ServiceImport struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ServiceImportSpec   `json:"spec,omitzero,omitempty"`
	Status ServiceImportStatus `json:"status,omitzero,omitempty"`
}

// ServiceImportList is a list of ServiceImport objects.
//
// +kubebuilder:object:root=true
type ServiceImportList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ServiceImport `json:"items"`
}

// ServiceImportSpec has the fields of the Multi-Cluster Services API. None of them has an effect on Lattice.
type ServiceImportSpec struct {
	// Type is the sort of Service that is imported.
	// +kubebuilder:validation:Enum=ClusterSetIP;Headless
	Type string `json:"type"`

	// Ports are those of the imported Service.
	// +listType=atomic
	Ports []ImportedPort `json:"ports"`

	// IPs holds the import's virtual address.
	// +kubebuilder:validation:MaxItems=1
	IPs []string `json:"ips,omitempty"`

	// SessionAffinity is as in a Service.
	SessionAffinity corev1.ServiceAffinity `json:"sessionAffinity,omitempty"`

	// SessionAffinityConfig is as in a Service.
	SessionAffinityConfig *corev1.SessionAffinityConfig `json:"sessionAffinityConfig,omitempty"`
}

// ImportedPort is one port of an imported Service.
type ImportedPort struct {
	// Port is its number.
	Port int32 `json:"port"`

	// Name is its name.
	Name string `json:"name,omitempty"`

	// Protocol is its transport protocol.
	Protocol string `json:"protocol,omitempty"`

	// AppProtocol is its application protocol.
	AppProtocol string `json:"appProtocol,omitempty"`
}

// ServiceImportStatus is never written by Moorline; a route's status says whether its import resolves.
type ServiceImportStatus struct {
	// Clusters are those that export the Service.
	// +listType=map
	// +listMapKey=cluster
	Clusters []ExportingCluster `json:"clusters,omitempty"`
}

// ExportingCluster is a cluster that exports a Service.
type ExportingCluster struct {
	// Cluster is its name.
	Cluster string `json:"cluster"`
}
