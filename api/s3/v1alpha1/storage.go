package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
)

// Filter selects objects.
type Filter struct {
	Prefix string     `json:"prefix,omitempty"`
	Tag    *ackv1.Tag `json:"tag,omitempty"`
	And    *AllOf     `json:"and,omitempty"`
}

// AllOf must all match.
type AllOf struct {
	Prefix string      `json:"prefix,omitempty"`
	Tags   []ackv1.Tag `json:"tags,omitempty"`
}

// Lifecycle moves and expires objects.
type Lifecycle struct {
	Rules []LifecycleRule `json:"rules,omitempty"`
}

// LifecycleRule is what happens to some objects.
type LifecycleRule struct {
	ID                             string              `json:"id,omitempty"`
	Status                         string              `json:"status,omitempty"`
	Prefix                         string              `json:"prefix,omitempty"`
	Filter                         *LifecycleFilter    `json:"filter,omitempty"`
	Expiration                     *Expiration         `json:"expiration,omitempty"`
	Transitions                    []Transition        `json:"transitions,omitempty"`
	NoncurrentVersionExpiration    *VersionExpiration  `json:"noncurrentVersionExpiration,omitempty"`
	NoncurrentVersionTransitions   []VersionTransition `json:"noncurrentVersionTransitions,omitempty"`
	AbortIncompleteMultipartUpload *UploadExpiration   `json:"abortIncompleteMultipartUpload,omitempty"`
}

// LifecycleFilter selects objects.
type LifecycleFilter struct {
	Prefix                string          `json:"prefix,omitempty"`
	Tag                   *ackv1.Tag      `json:"tag,omitempty"`
	ObjectSizeGreaterThan *int64          `json:"objectSizeGreaterThan,omitempty"`
	ObjectSizeLessThan    *int64          `json:"objectSizeLessThan,omitempty"`
	And                   *LifecycleAllOf `json:"and,omitempty"`
}

// LifecycleAllOf must all match.
type LifecycleAllOf struct {
	Prefix                string      `json:"prefix,omitempty"`
	Tags                  []ackv1.Tag `json:"tags,omitempty"`
	ObjectSizeGreaterThan *int64      `json:"objectSizeGreaterThan,omitempty"`
	ObjectSizeLessThan    *int64      `json:"objectSizeLessThan,omitempty"`
}

// Expiration deletes objects.
type Expiration struct {
	Date                      *metav1.Time `json:"date,omitempty"`
	Days                      *int64       `json:"days,omitempty"`
	ExpiredObjectDeleteMarker *bool        `json:"expiredObjectDeleteMarker,omitempty"`
}

// Transition moves objects.
type Transition struct {
	Date         *metav1.Time `json:"date,omitempty"`
	Days         *int64       `json:"days,omitempty"`
	StorageClass string       `json:"storageClass,omitempty"`
}

// VersionExpiration deletes old versions.
type VersionExpiration struct {
	NewerNoncurrentVersions *int64 `json:"newerNoncurrentVersions,omitempty"`
	NoncurrentDays          *int64 `json:"noncurrentDays,omitempty"`
}

// VersionTransition moves old versions.
type VersionTransition struct {
	NewerNoncurrentVersions *int64 `json:"newerNoncurrentVersions,omitempty"`
	NoncurrentDays          *int64 `json:"noncurrentDays,omitempty"`
	StorageClass            string `json:"storageClass,omitempty"`
}

// UploadExpiration ends unfinished uploads.
type UploadExpiration struct {
	DaysAfterInitiation *int64 `json:"daysAfterInitiation,omitempty"`
}

// IntelligentTiering archives objects that are not read.
type IntelligentTiering struct {
	ID       string    `json:"id,omitempty"`
	Status   string    `json:"status,omitempty"`
	Filter   *Filter   `json:"filter,omitempty"`
	Tierings []Tiering `json:"tierings,omitempty"`
}

// Tiering is a tier and when it is reached.
type Tiering struct {
	AccessTier string `json:"accessTier,omitempty"`
	Days       *int64 `json:"days,omitempty"`
}

// Replication copies objects to other buckets.
type Replication struct {
	Role    string            `json:"role,omitempty"`
	RoleRef *ackv1.Reference  `json:"roleRef,omitempty"`
	Rules   []ReplicationRule `json:"rules,omitempty"`
}

// ReplicationRule copies some objects.
type ReplicationRule struct {
	ID                        string                  `json:"id,omitempty"`
	Status                    string                  `json:"status,omitempty"`
	Priority                  *int64                  `json:"priority,omitempty"`
	Prefix                    string                  `json:"prefix,omitempty"`
	Filter                    *Filter                 `json:"filter,omitempty"`
	Destination               *ReplicationDestination `json:"destination,omitempty"`
	DeleteMarkerReplication   *Switch                 `json:"deleteMarkerReplication,omitempty"`
	ExistingObjectReplication *Switch                 `json:"existingObjectReplication,omitempty"`
	SourceSelectionCriteria   *SourceSelection        `json:"sourceSelectionCriteria,omitempty"`
}

// ReplicationDestination is where the copies go.
type ReplicationDestination struct {
	Bucket                   string              `json:"bucket,omitempty"`
	Account                  string              `json:"account,omitempty"`
	StorageClass             string              `json:"storageClass,omitempty"`
	AccessControlTranslation *ReplicaOwner       `json:"accessControlTranslation,omitempty"`
	EncryptionConfiguration  *ReplicaEncryption  `json:"encryptionConfiguration,omitempty"`
	Metrics                  *ReplicationMetrics `json:"metrics,omitempty"`
	ReplicationTime          *ReplicationTime    `json:"replicationTime,omitempty"`
}

// ReplicaOwner owns the copies.
type ReplicaOwner struct {
	Owner string `json:"owner,omitempty"`
}

// ReplicaEncryption encrypts the copies.
type ReplicaEncryption struct {
	ReplicaKMSKeyID string `json:"replicaKMSKeyID,omitempty"`
}

// ReplicationMetrics report late copies.
type ReplicationMetrics struct {
	Status         string   `json:"status,omitempty"`
	EventThreshold *Minutes `json:"eventThreshold,omitempty"`
}

// ReplicationTime bounds the delay.
type ReplicationTime struct {
	Status string   `json:"status,omitempty"`
	Time   *Minutes `json:"time,omitempty"`
}

// Minutes is a duration.
type Minutes struct {
	Minutes *int64 `json:"minutes,omitempty"`
}

// SourceSelection adds kinds of objects.
type SourceSelection struct {
	ReplicaModifications   *Switch `json:"replicaModifications,omitempty"`
	SSEKMSEncryptedObjects *Switch `json:"sseKMSEncryptedObjects,omitempty"`
}
