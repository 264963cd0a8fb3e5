package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
)

// TableStatus is the table as last seen.
type TableStatus struct {
	ackv1.ResourceStatus `json:",inline"`

	TableStatus                        string          `json:"tableStatus,omitempty"`
	TableID                            string          `json:"tableID,omitempty"`
	CreationDateTime                   *metav1.Time    `json:"creationDateTime,omitempty"`
	ItemCount                          *int64          `json:"itemCount,omitempty"`
	TableSizeBytes                     *int64          `json:"tableSizeBytes,omitempty"`
	LatestStreamARN                    string          `json:"latestStreamARN,omitempty"`
	LatestStreamLabel                  string          `json:"latestStreamLabel,omitempty"`
	GlobalTableVersion                 string          `json:"globalTableVersion,omitempty"`
	GlobalSecondaryIndexesDescriptions []IndexStatus   `json:"globalSecondaryIndexesDescriptions,omitempty"`
	Replicas                           []ReplicaStatus `json:"replicas,omitempty"`
	ArchivalSummary                    *Archival       `json:"archivalSummary,omitempty"`
	RestoreSummary                     *Restore        `json:"restoreSummary,omitempty"`
}

// IndexStatus is a global index as last seen.
type IndexStatus struct {
	IndexName             string              `json:"indexName,omitempty"`
	IndexARN              string              `json:"indexARN,omitempty"`
	IndexStatus           string              `json:"indexStatus,omitempty"`
	Backfilling           *bool               `json:"backfilling,omitempty"`
	IndexSizeBytes        *int64              `json:"indexSizeBytes,omitempty"`
	ItemCount             *int64              `json:"itemCount,omitempty"`
	KeySchema             []Key               `json:"keySchema,omitempty"`
	Projection            *Projection         `json:"projection,omitempty"`
	ProvisionedThroughput *ThroughputStatus   `json:"provisionedThroughput,omitempty"`
	OnDemandThroughput    *OnDemandThroughput `json:"onDemandThroughput,omitempty"`
}

// ThroughputStatus is capacity and its history.
type ThroughputStatus struct {
	ReadCapacityUnits      *int64       `json:"readCapacityUnits,omitempty"`
	WriteCapacityUnits     *int64       `json:"writeCapacityUnits,omitempty"`
	LastDecreaseDateTime   *metav1.Time `json:"lastDecreaseDateTime,omitempty"`
	LastIncreaseDateTime   *metav1.Time `json:"lastIncreaseDateTime,omitempty"`
	NumberOfDecreasesToday *int64       `json:"numberOfDecreasesToday,omitempty"`
}

// ReplicaStatus is a replica as last seen.
type ReplicaStatus struct {
	RegionName                    string         `json:"regionName,omitempty"`
	ReplicaStatus                 string         `json:"replicaStatus,omitempty"`
	ReplicaStatusDescription      string         `json:"replicaStatusDescription,omitempty"`
	ReplicaStatusPercentProgress  string         `json:"replicaStatusPercentProgress,omitempty"`
	ReplicaInaccessibleDateTime   *metav1.Time   `json:"replicaInaccessibleDateTime,omitempty"`
	ReplicaTableClassSummary      *ClassStatus   `json:"replicaTableClassSummary,omitempty"`
	KMSMasterKeyID                string         `json:"kmsMasterKeyID,omitempty"`
	ProvisionedThroughputOverride *ReadCapacity  `json:"provisionedThroughputOverride,omitempty"`
	GlobalSecondaryIndexes        []ReplicaIndex `json:"globalSecondaryIndexes,omitempty"`
}

// ClassStatus is a table class and when it was chosen.
type ClassStatus struct {
	TableClass         string       `json:"tableClass,omitempty"`
	LastUpdateDateTime *metav1.Time `json:"lastUpdateDateTime,omitempty"`
}

// Archival says why AWS archived the table.
type Archival struct {
	ArchivalBackupARN string       `json:"archivalBackupARN,omitempty"`
	ArchivalDateTime  *metav1.Time `json:"archivalDateTime,omitempty"`
	ArchivalReason    string       `json:"archivalReason,omitempty"`
}

// Restore says what the table was restored from.
type Restore struct {
	RestoreDateTime   *metav1.Time `json:"restoreDateTime,omitempty"`
	RestoreInProgress *bool        `json:"restoreInProgress,omitempty"`
	SourceBackupARN   string       `json:"sourceBackupARN,omitempty"`
	SourceTableARN    string       `json:"sourceTableARN,omitempty"`
}
