package v1alpha1

// Annotations that work on the objects of every source.
const (
	// DriftPolicyAnnotation is "repair", "report" or "pause". It speaks for its object's
	// own resources, and for what a stack's members share only if they all ask the same or a trusted one does.
	DriftPolicyAnnotation = "moorline.dev/drift-policy"
	// PauseUntilAnnotation pauses its object until an RFC 3339 time.
	PauseUntilAnnotation = "moorline.dev/pause-until"
	// DeletionPolicyAnnotation is "delete" or "retain". With any value but
	// "delete", the AWS resources stay when the last member goes.
	DeletionPolicyAnnotation = "moorline.dev/deletion-policy"
	// AdoptAnnotation takes over resources that are not ours. It is "true", or
	// the name or ARN of a load balancer that was made elsewhere, which then
	// keeps its other rules and listeners and outlives the object.
	AdoptAnnotation = "moorline.dev/adopt"
	// AllowReplacementAnnotation, if "true", approves a new scheme, and a change
	// for which a resource must be deleted before its successor exists.
	AllowReplacementAnnotation = "moorline.dev/allow-replacement"
	// MoveOverlapAnnotation is how long, as in "30m", the old side of a move goes
	// on serving after the object has got the new address.
	MoveOverlapAnnotation = "moorline.dev/move-overlap"
)

// Annotations of ACK's kinds.
const (
	// FinalBackupAnnotation, if "false", declines the backup, snapshot or waiting
	// period that comes before data is deleted.
	FinalBackupAnnotation = "moorline.dev/final-backup"
	// ConnectionSecretAnnotation names a Secret that is to hold what an
	// application needs in order to connect to a database or cache.
	ConnectionSecretAnnotation = "moorline.dev/connection-secret"
	// GeneratePasswordAnnotation, if "true", has the Secret with the password of a
	// new database or cache created if it does not exist.
	GeneratePasswordAnnotation = "moorline.dev/generate-password"
)

// AcceptAnnotation is what `moorline accept` puts on a Stack. Its value is the
// [Acceptance] of the changes that were shown, so that it accepts no others.
const AcceptAnnotation = "moorline.dev/accept"

// RetryCertificateAnnotation, on an Ingress or in a listener's tls.options, has a certificate that has failed requested
// once more for each new value.
const RetryCertificateAnnotation = "moorline.dev/retry-certificate"

// ExportedFromAnnotation is set on a Secret, and has the namespace and name of the object whose spec.exportTo fills it.
const ExportedFromAnnotation = "moorline.dev/exported-from"

// FootprintAnnotation is set on an object whose resource takes no tags. It names the fields that Moorline has set there
// and would reset, so that this is known even if the Stack is lost.
const FootprintAnnotation = "moorline.dev/footprint"

// ImportTLSSecretsAnnotation, if "true" on an Ingress, has the Secrets of its
// spec.tls imported into ACM and served.
const ImportTLSSecretsAnnotation = "moorline.dev/import-tls-secrets"
