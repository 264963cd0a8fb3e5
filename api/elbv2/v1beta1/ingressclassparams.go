package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// IngressClassParams holds settings for every Ingress of the IngressClasses
// that refer to it. A field that is set beats the Ingress's annotation.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,singular=ingressclassparam
// +kubebuilder:printcolumn:name="Group-Name",type=string,JSONPath=".spec.group.name"
// +kubebuilder:printcolumn:name="Scheme",type=string,JSONPath=".spec.scheme"
// +kubebuilder:printcolumn:name="IP-Address-Type",type=string,JSONPath=".spec.ipAddressType"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type IngressClassParams struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec IngressClassParamsSpec `json:"spec,omitempty"`
}

// IngressClassParamsList is a list of IngressClassParams.
//
// +kubebuilder:object:root=true
type IngressClassParamsList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []IngressClassParams `json:"items"`
}

// IngressClassParamsSpec is the settings of a class.
//
// +kubebuilder:validation:XValidation:rule="!has(self.prefixListsIDs) || !has(self.PrefixListsIDs)",message="PrefixListsIDs is the older spelling of prefixListsIDs: keep only one"
type IngressClassParamsSpec struct {
	// NamespaceSelector limits the class to Ingresses in the namespaces it matches.
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`

	// Group puts every Ingress of the class on one load balancer.
	Group *IngressGroup `json:"group,omitempty"`

	// LoadBalancerName is used when the load balancer is created, and never again.
	LoadBalancerName string `json:"loadBalancerName,omitempty"`

	// Scheme says whether the load balancer is reachable from the internet.
	// +kubebuilder:validation:Enum=internal;internet-facing
	Scheme string `json:"scheme,omitempty"`

	// IPAddressType is the address families on which clients connect.
	// +kubebuilder:validation:Enum=ipv4;dualstack;dualstack-without-public-ipv4
	IPAddressType string `json:"ipAddressType,omitempty"`

	// Subnets places the load balancer.
	Subnets *SubnetSelector `json:"subnets,omitempty"`

	// InboundCIDRs are the address ranges that may connect.
	InboundCIDRs []string `json:"inboundCIDRs,omitempty"`

	// PrefixListsIDs are managed prefix lists whose addresses may connect.
	PrefixListsIDs []string `json:"prefixListsIDs,omitempty"`

	// OldPrefixListsIDs is the older spelling of prefixListsIDs.
	OldPrefixListsIDs []string `json:"PrefixListsIDs,omitempty"`

	// CertificateARNs are the certificates of HTTPS listeners, the default one first.
	CertificateARNs []string `json:"certificateArn,omitempty"`

	// SSLPolicy is the security policy of HTTPS listeners.
	SSLPolicy string `json:"sslPolicy,omitempty"`

	// SSLRedirectPort is the HTTPS port to which all HTTP requests are redirected.
	SSLRedirectPort string `json:"sslRedirectPort,omitempty"`

	// TargetType says whether traffic goes to node ports or straight to pods.
	TargetType TargetType `json:"targetType,omitempty"`

	// Tags go on the AWS resources, together with the Ingress's own.
	Tags []KeyValue `json:"tags,omitempty"`

	// LoadBalancerAttributes are ELB attributes of the load balancer.
	LoadBalancerAttributes []KeyValue `json:"loadBalancerAttributes,omitempty"`

	// Listeners holds settings of single listeners.
	Listeners []Listener `json:"listeners,omitempty"`

	// MinimumLoadBalancerCapacity reserves capacity ahead of demand.
	MinimumLoadBalancerCapacity *Capacity `json:"minimumLoadBalancerCapacity,omitempty"`

	// IPAMConfiguration takes the public addresses from an IPAM pool.
	IPAMConfiguration *IPAMConfiguration `json:"ipamConfiguration,omitempty"`

	// WAFv2ACLARN is the web ACL to attach, or "none" to detach any.
	WAFv2ACLARN string `json:"wafv2AclArn,omitempty"`

	// WAFv2ACLName names the web ACL instead, and beats an ARN.
	WAFv2ACLName string `json:"wafv2AclName,omitempty"`
}

// IngressGroup is a set of Ingresses that share a load balancer.
type IngressGroup struct {
	// Name is the group's name, which is the same in every namespace.
	Name string `json:"name"`
}

// SubnetSelector picks subnets by ID or by tags.
type SubnetSelector struct {
	// IDs are the subnets to use, at most one in each zone.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:items:Pattern=`subnet-[0-9a-f]+`
	IDs []string `json:"ids,omitempty"`

	// Tags maps each tag key to the values allowed. Of the subnets that match
	// every key, one in each zone is used.
	Tags map[string][]string `json:"tags,omitempty"`
}

// KeyValue is a tag or an attribute.
type KeyValue struct {
	// Key is its name.
	Key string `json:"key"`

	// Value is its value, always as text.
	Value string `json:"value"`
}

// Listener holds the settings of the listener with a given protocol and port.
type Listener struct {
	// Protocol is HTTP or HTTPS.
	Protocol string `json:"protocol,omitempty"`

	// Port is the listener's port.
	Port int32 `json:"port,omitempty"`

	// ListenerAttributes are ELB attributes of the listener.
	ListenerAttributes []KeyValue `json:"listenerAttributes,omitempty"`
}

// Capacity is a capacity reservation.
type Capacity struct {
	// CapacityUnits is the number of load balancer capacity units; 0 ends the reservation.
	CapacityUnits int32 `json:"capacityUnits"`
}

// IPAMConfiguration names IPAM pools.
type IPAMConfiguration struct {
	// IPv4IPAMPoolID is the pool of public IPv4 addresses.
	IPv4IPAMPoolID string `json:"ipv4IPAMPoolId,omitempty"`
}
