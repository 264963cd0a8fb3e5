// Package acm reads the certificates in AWS Certificate Manager. Of the internal
// packages it imports only stack and aws/client.
package acm

// Certificate is a certificate.
type Certificate struct {
	ARN string
	// Names are all of its subject alternative names.
	Names []string
	// Authority is the ARN of a private certificate's issuer. A listing lacks it.
	Authority string
}
