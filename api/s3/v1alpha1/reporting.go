package v1alpha1

import ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"

// Notification sends events about objects.
type Notification struct {
	LambdaFunctionConfigurations []FunctionNotification `json:"lambdaFunctionConfigurations,omitempty"`
	QueueConfigurations          []QueueNotification    `json:"queueConfigurations,omitempty"`
	TopicConfigurations          []TopicNotification    `json:"topicConfigurations,omitempty"`
}

// FunctionNotification invokes a Lambda function.
type FunctionNotification struct {
	ID                string              `json:"id,omitempty"`
	Events            []string            `json:"events,omitempty"`
	Filter            *NotificationFilter `json:"filter,omitempty"`
	LambdaFunctionARN string              `json:"lambdaFunctionARN,omitempty"`
}

// QueueNotification writes to an SQS queue.
type QueueNotification struct {
	ID       string              `json:"id,omitempty"`
	Events   []string            `json:"events,omitempty"`
	Filter   *NotificationFilter `json:"filter,omitempty"`
	QueueARN string              `json:"queueARN,omitempty"`
}

// TopicNotification publishes to an SNS topic.
type TopicNotification struct {
	ID       string              `json:"id,omitempty"`
	Events   []string            `json:"events,omitempty"`
	Filter   *NotificationFilter `json:"filter,omitempty"`
	TopicARN string              `json:"topicARN,omitempty"`
}

// NotificationFilter selects objects.
type NotificationFilter struct {
	Key *KeyFilter `json:"key,omitempty"`
}

// KeyFilter selects by key.
type KeyFilter struct {
	FilterRules []KeyRule `json:"filterRules,omitempty"`
}

// KeyRule is a prefix or a suffix.
type KeyRule struct {
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
}

// Logging records requests. An empty one turns that off.
type Logging struct {
	LoggingEnabled *LogTarget `json:"loggingEnabled,omitempty"`
}

// LogTarget is where logs go.
type LogTarget struct {
	TargetBucket string     `json:"targetBucket,omitempty"`
	TargetPrefix string     `json:"targetPrefix,omitempty"`
	TargetGrants []LogGrant `json:"targetGrants,omitempty"`
}

// LogGrant gives access to logs.
type LogGrant struct {
	Grantee    *Grantee `json:"grantee,omitempty"`
	Permission string   `json:"permission,omitempty"`
}

// Grantee is an account or a group.
type Grantee struct {
	Type         string `json:"type_,omitempty"`
	ID           string `json:"id,omitempty"`
	URI          string `json:"uRI,omitempty"`
	EmailAddress string `json:"emailAddress,omitempty"`
	DisplayName  string `json:"displayName,omitempty"`
}

// Analytics studies how objects are read.
type Analytics struct {
	ID                   string                `json:"id,omitempty"`
	Filter               *Filter               `json:"filter,omitempty"`
	StorageClassAnalysis *StorageClassAnalysis `json:"storageClassAnalysis,omitempty"`
}

// StorageClassAnalysis is the study.
type StorageClassAnalysis struct {
	DataExport *DataExport `json:"dataExport,omitempty"`
}

// DataExport writes its results.
type DataExport struct {
	OutputSchemaVersion string             `json:"outputSchemaVersion,omitempty"`
	Destination         *ExportDestination `json:"destination,omitempty"`
}

// ExportDestination is where they go.
type ExportDestination struct {
	S3BucketDestination *ExportBucket `json:"s3BucketDestination,omitempty"`
}

// ExportBucket receives them.
type ExportBucket struct {
	Bucket          string `json:"bucket,omitempty"`
	BucketAccountID string `json:"bucketAccountID,omitempty"`
	Format          string `json:"format,omitempty"`
	Prefix          string `json:"prefix,omitempty"`
}

// Inventory lists objects regularly.
type Inventory struct {
	ID                     string                `json:"id,omitempty"`
	IsEnabled              *bool                 `json:"isEnabled,omitempty"`
	IncludedObjectVersions string                `json:"includedObjectVersions,omitempty"`
	OptionalFields         []string              `json:"optionalFields,omitempty"`
	Filter                 *InventoryFilter      `json:"filter,omitempty"`
	Schedule               *Schedule             `json:"schedule,omitempty"`
	Destination            *InventoryDestination `json:"destination,omitempty"`
}

// InventoryFilter selects objects.
type InventoryFilter struct {
	Prefix string `json:"prefix,omitempty"`
}

// Schedule is Daily or Weekly.
type Schedule struct {
	Frequency string `json:"frequency,omitempty"`
}

// InventoryDestination is where lists go.
type InventoryDestination struct {
	S3BucketDestination *InventoryBucket `json:"s3BucketDestination,omitempty"`
}

// InventoryBucket receives them.
type InventoryBucket struct {
	Bucket     string               `json:"bucket,omitempty"`
	AccountID  string               `json:"accountID,omitempty"`
	Format     string               `json:"format,omitempty"`
	Prefix     string               `json:"prefix,omitempty"`
	Encryption *InventoryEncryption `json:"encryption,omitempty"`
}

// InventoryEncryption encrypts them.
type InventoryEncryption struct {
	SSEKMS *InventoryKey `json:"sseKMS,omitempty"`
}

// InventoryKey is a KMS key.
type InventoryKey struct {
	KeyID string `json:"keyID,omitempty"`
}

// Metrics count requests in CloudWatch.
type Metrics struct {
	ID     string         `json:"id,omitempty"`
	Filter *MetricsFilter `json:"filter,omitempty"`
}

// MetricsFilter selects requests.
type MetricsFilter struct {
	Prefix         string        `json:"prefix,omitempty"`
	Tag            *ackv1.Tag    `json:"tag,omitempty"`
	AccessPointARN string        `json:"accessPointARN,omitempty"`
	And            *MetricsAllOf `json:"and,omitempty"`
}

// MetricsAllOf must all match.
type MetricsAllOf struct {
	Prefix         string      `json:"prefix,omitempty"`
	Tags           []ackv1.Tag `json:"tags,omitempty"`
	AccessPointARN string      `json:"accessPointARN,omitempty"`
}
