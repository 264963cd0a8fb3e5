package ec2

import "net/netip"

// AvailabilityZone is the Locale of a subnet in an ordinary zone.
const AvailabilityZone = "availability-zone"

// Subnet is a subnet of the cluster's VPC.
type Subnet struct {
	ID   string
	Zone string
	// Locale is the zone's type (AvailabilityZone, local-zone, wavelength-zone), or outpost.
	Locale        string
	IPv4          netip.Prefix
	IPv6          []netip.Prefix
	FreeAddresses int32
	Tags          map[string]string
}
