package elbv2

import (
	"strconv"

	"github.com/moorline/moorline/internal/stack"
)

// Listener is one port of a load balancer.
type Listener struct {
	LoadBalancer stack.Ref `stack:"parent"`
	Port         int32     `stack:"replace"`
	Protocol     string

	// Certificate is the default one. SNICertificates holds it too.
	Certificate     string
	SNICertificates stack.Set[string]
	SSLPolicy       string
	// None and mode off clear ALPN and MutualTLS.
	ALPN      string     `stack:"optional"`
	MutualTLS *MutualTLS `stack:"optional"`

	Default Action
	// ClientSecret belongs to Default.OIDC.
	ClientSecret stack.Secret
	Attributes   map[string]string `stack:"keys"`
}

// Kind implements stack.Spec.
func (Listener) Kind() string { return "elbv2.Listener" }

// Key implements stack.Keyed.
func (l Listener) Key() string { return strconv.Itoa(int(l.Port)) }

// MutualTLS is how an HTTPS listener treats client certificates.
type MutualTLS struct {
	// Mode is off, passthrough or verify. The other fields belong to verify.
	Mode             string
	TrustStoreARN    string
	IgnoreExpiry     bool
	AdvertiseCANames bool
}
