package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// IAMAuthPolicy has a Lattice service or service network admit only the requests that an IAM policy allows.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=iap,categories=gateway-api
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Accepted",type=string,JSONPath=`.status.conditions[?(@.type=="Accepted")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type IAMAuthPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   IAMAuthPolicySpec `json:"spec"`
	Status PolicyStatus      `json:"status,omitzero,omitempty"`
}

// IAMAuthPolicyList is a list of IAMAuthPolicy objects.
//
// +kubebuilder:object:root=true
type IAMAuthPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []IAMAuthPolicy `json:"items"`
}

// IAMAuthPolicySpec is an auth policy and what it guards.
type IAMAuthPolicySpec struct {
	// TargetRef is a Gateway, an HTTPRoute or a GRPCRoute.
	TargetRef TargetReference `json:"targetRef"`

	// Policy is the IAM policy document, in JSON.
	Policy string `json:"policy"`
}

// Target implements Policy.
func (p *IAMAuthPolicy) Target() TargetReference { return p.Spec.TargetRef }

// Conditions implements Policy.
func (p *IAMAuthPolicy) Conditions() *[]metav1.Condition { return &p.Status.Conditions }
