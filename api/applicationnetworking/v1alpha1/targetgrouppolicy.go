package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// TargetGroupPolicy sets the protocol and the health check of the Lattice target groups of a Service or an export.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=tgp,categories=gateway-api
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Accepted",type=string,JSONPath=`.status.conditions[?(@.type=="Accepted")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type TargetGroupPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   TargetGroupPolicySpec `json:"spec"`
	Status PolicyStatus          `json:"status,omitzero,omitempty"`
}

// TargetGroupPolicyList is a list of TargetGroupPolicy objects.
//
// +kubebuilder:object:root=true
type TargetGroupPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []TargetGroupPolicy `json:"items"`
}

// TargetGroupPolicySpec holds the settings that differ from the defaults.
type TargetGroupPolicySpec struct {
	// TargetRef is a Service or a ServiceExport.
	TargetRef TargetReference `json:"targetRef"`

	// Protocol is HTTP (the default), HTTPS or TCP. A change replaces the target group.
	Protocol string `json:"protocol,omitempty"`

	// ProtocolVersion is HTTP1 (the default), HTTP2 or GRPC; TCP has none. A change replaces the target group.
	ProtocolVersion string `json:"protocolVersion,omitempty"`

	// HealthCheck is changed in place.
	HealthCheck *HealthCheck `json:"healthCheck,omitempty"`
}

// HealthCheck is how Lattice tests targets.
type HealthCheck struct {
	// Enabled is true by default for HTTP1 target groups, and false for the others.
	Enabled *bool `json:"enabled,omitempty"`

	// Protocol is that of the checks; the default is HTTP.
	// +kubebuilder:validation:Enum=HTTP;HTTPS
	Protocol string `json:"protocol,omitempty"`

	// ProtocolVersion is that of the checks; the default is HTTP1.
	// +kubebuilder:validation:Enum=HTTP1;HTTP2
	ProtocolVersion string `json:"protocolVersion,omitempty"`

	// Path is what is requested; the default is /.
	Path string `json:"path,omitempty"`

	// StatusMatch lists the statuses that pass, as in "200,202" or "200-299"; the default is 200.
	StatusMatch string `json:"statusMatch,omitempty"`

	// Port is where checks are sent; the default is the target's own.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`

	// IntervalSeconds is the time between checks; the default is 30.
	// +kubebuilder:validation:Minimum=5
	// +kubebuilder:validation:Maximum=300
	IntervalSeconds int32 `json:"intervalSeconds,omitempty"`

	// TimeoutSeconds is how long an answer may take; the default is 5.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=120
	TimeoutSeconds int32 `json:"timeoutSeconds,omitempty"`

	// HealthyThresholdCount is how many checks in a row an unhealthy target must pass; the default is 5.
	// +kubebuilder:validation:Minimum=2
	// +kubebuilder:validation:Maximum=10
	HealthyThresholdCount int32 `json:"healthyThresholdCount,omitempty"`

	// UnhealthyThresholdCount is how many checks in a row a healthy target may fail; the default is 2.
	// +kubebuilder:validation:Minimum=2
	// +kubebuilder:validation:Maximum=10
	UnhealthyThresholdCount int32 `json:"unhealthyThresholdCount,omitempty"`
}

// Target implements Policy.
func (p *TargetGroupPolicy) Target() TargetReference { return p.Spec.TargetRef }

// Conditions implements Policy.
func (p *TargetGroupPolicy) Conditions() *[]metav1.Condition { return &p.Status.Conditions }
