package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// FieldExport copies a field of a resource into a ConfigMap or a Secret.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=fieldexports
// +kubebuilder:printcolumn:name=Synced,type=string,JSONPath=`.status.conditions[?(@.type=="ACK.ResourceSynced")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="ACK.ResourceSynced")].reason`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type FieldExport struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   FieldExportSpec   `json:"spec,omitempty,omitzero"`
	Status FieldExportStatus `json:"status,omitempty"`
}

// FieldExportList is a list of FieldExport objects.
//
// +kubebuilder:object:root=true
type FieldExportList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []FieldExport `json:"items"`
}

// FieldExportSpec says what to copy, and where.
type FieldExportSpec struct {
	From ExportSource `json:"from"`
	To   ExportTarget `json:"to"`
}

// ExportSource is a field of an object in the same namespace.
type ExportSource struct {
	// The field, as in .status.queueURL.
	Path     string           `json:"path"`
	Resource ExportedResource `json:"resource"`
}

// ExportedResource names the object.
type ExportedResource struct {
	Group string `json:"group"`
	Kind  string `json:"kind"`
	Name  string `json:"name"`
}

// ExportTarget is a key of a ConfigMap or a Secret that exists.
type ExportTarget struct {
	// +kubebuilder:validation:Enum=configmap;secret
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Namespace string `json:"namespace,omitempty"`
	// By default, <namespace>.<name> of the FieldExport.
	Key string `json:"key,omitempty"`
}

// FieldExportStatus says whether the field was copied.
type FieldExportStatus struct {
	Conditions []Condition `json:"conditions,omitempty"`
}
