package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// AccessLogPolicy sends the access logs of a Lattice service or service network somewhere. A target can have one
// for each type of destination.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=alp,categories=gateway-api
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Accepted",type=string,JSONPath=`.status.conditions[?(@.type=="Accepted")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type AccessLogPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   AccessLogPolicySpec `json:"spec"`
	Status PolicyStatus        `json:"status,omitzero,omitempty"`
}

// AccessLogPolicyList is a list of AccessLogPolicy objects.
//
// +kubebuilder:object:root=true
type AccessLogPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []AccessLogPolicy `json:"items"`
}

// AccessLogPolicySpec is a destination and what is logged to it.
type AccessLogPolicySpec struct {
	// TargetRef is a Gateway, an HTTPRoute or a GRPCRoute.
	TargetRef TargetReference `json:"targetRef"`

	// DestinationARN is an S3 bucket, a CloudWatch log group or a Firehose stream.
	DestinationARN string `json:"destinationArn"`
}

// Target implements Policy.
func (p *AccessLogPolicy) Target() TargetReference { return p.Spec.TargetRef }

// Conditions implements Policy.
func (p *AccessLogPolicy) Conditions() *[]metav1.Condition { return &p.Status.Conditions }
