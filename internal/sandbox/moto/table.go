package moto

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/moorline/moorline/internal/sandbox/awssim"
)

// table holds what moto lacks or forgets of a table.
type table struct {
	class  string
	caps   caps
	key    tableKey
	stream *streamSpecification
	// streamLabel is that of the latest stream, also once it is off.
	streamLabel string
	indexes     map[string]indexChange
	indexCaps   map[string]caps
	replicas    []replica
	insights    string
	// impairment is the status of a table whose key cannot be used.
	impairment string
	// remains is the description of a table that is being deleted, which moto has already forgotten.
	remains object
}

// The statuses of a table whose key cannot be used: at first, and after seven days.
const (
	KeyLost  = "INACCESSIBLE_ENCRYPTION_CREDENTIALS"
	Archived = "ARCHIVED"
)

// The passing states of a table. The first three are also its status, and that of an index or a replica.
const (
	creating  = "CREATING"
	updating  = "UPDATING"
	deleting  = "DELETING"
	uncounted = "uncounted"
	backingUp = "backing up"
)

const active = "ACTIVE"

type tableInput struct {
	TableClass, BillingMode     string
	ContributorInsightsAction   string
	ProvisionedThroughput       *capacity
	OnDemandThroughput          caps
	DeletionProtectionEnabled   *bool
	SSESpecification            *sseSpecification
	StreamSpecification         *streamSpecification
	GlobalSecondaryIndexes      []indexInput
	GlobalSecondaryIndexUpdates []indexUpdate
	ReplicaUpdates              []replicaUpdate
}

type capacity struct {
	ReadCapacityUnits  int64
	WriteCapacityUnits int64 `json:",omitempty"`
}

// caps are the most that an on-demand table or index may use.
type caps map[string]int64

// with returns the caps after a call. Each stays until -1 lifts it.
func (c caps) with(given caps) caps {
	merged := caps{}
	maps.Copy(merged, c)
	maps.Copy(merged, given)
	maps.DeleteFunc(merged, func(_ string, limit int64) bool { return limit == -1 })
	return merged
}

func (c caps) showIn(description object) {
	delete(description, "OnDemandThroughput")
	if len(c) > 0 {
		description["OnDemandThroughput"] = encode(c)
	}
}

type streamSpecification struct {
	StreamEnabled  bool
	StreamViewType string `json:",omitempty"`
}

func (x *exchange) serveTable() (awssim.Reply, error) {
	var in tableInput
	if err := json.Unmarshal(x.body, &in); err != nil {
		return awssim.Reply{}, refusal("SerializationException", err.Error())
	}
	if x.isIn(deleting) {
		return x.serveRemains()
	}
	if err := x.checkState(); err != nil {
		return awssim.Reply{}, err
	}
	switch x.call.Operation {
	case "CreateTable":
		return x.createTable(in)
	case "UpdateTable":
		return x.updateTable(in)
	case "DescribeContributorInsights", "UpdateContributorInsights":
		return x.contributorInsights(in)
	case "TagResource":
		reply, err := x.makeWayForTags()
		if !succeeded(reply, err) {
			return reply, err
		}
	}
	reply, err := x.pass()
	if succeeded(reply, err) {
		reply.Body = x.followTableCall(reply.Body)
	}
	return reply, err
}

// followTableCall begins the states that follow a call that moto has answered, and returns the answer as they make it.
func (x *exchange) followTableCall(answer []byte) []byte {
	switch x.call.Operation {
	case "DescribeTable":
		return x.completeTable(answer)
	case "DeleteTable":
		x.table = table{remains: decode[map[string]object](x.completeTable(answer))["TableDescription"]}
		x.lag = lag{}
		clear(x.ends)
		x.begin(deleting, x.delays.TableChange)
	case "UpdateTimeToLive":
		x.begin(timeToLiveLocked, x.delays.TimeToLive)
	case "TagResource", "UntagResource":
		x.begin(tagsLocked, x.delays.Propagation)
	case "CreateBackup":
		x.begin(backingUp, x.delays.TableChange)
	}
	if strings.Contains(x.call.Operation, "Backup") && x.isIn(backingUp) {
		return bytes.ReplaceAll(answer, []byte(`"AVAILABLE"`), []byte(`"CREATING"`))
	}
	return answer
}

// makeWayForTags removes the keys that are about to be set. moto would list each as often as it was set, and then go round
// in circles from one page of tags to the next.
func (x *exchange) makeWayForTags() (awssim.Reply, error) {
	in := decode[object](x.body)
	keys := []string{}
	for _, tag := range decode[[]struct{ Key string }](in["Tags"]) {
		keys = append(keys, tag.Key)
	}
	return x.askJSON("UntagResource", object{"ResourceArn": in["ResourceArn"], "TagKeys": encode(keys)})
}

// serveRemains answers for a table that is being deleted.
func (x *exchange) serveRemains() (awssim.Reply, error) {
	switch x.call.Operation {
	case "DescribeTable":
		x.table.remains["TableStatus"] = encode(deleting)
		return success(jsonType, encode(map[string]object{"Table": x.table.remains})), nil
	case "CreateTable", "UpdateTable", "DeleteTable":
		return awssim.Reply{}, errTableInUse
	case "ListTagsOfResource":
		return awssim.Reply{}, errNoTags
	}
	return x.pass()
}

func (x *exchange) createTable(in tableInput) (awssim.Reply, error) {
	key, err := x.resolveKey(in.SSESpecification)
	if err != nil {
		return awssim.Reply{}, err
	}
	reply, err := x.pass()
	if !succeeded(reply, err) {
		return reply, err
	}
	x.table = table{key: tableKey{arn: key}}
	x.begin(creating, x.delays.TableChange)
	x.begin(uncounted, x.delays.ItemCount)
	x.noteSettings(in)
	reply.Body = x.completeTable(reply.Body)
	return reply, nil
}

// describeTable returns moto's own description.
func (x *exchange) describeTable() (object, error) {
	reply, err := x.askJSONOf(serviceDynamoDB, "DynamoDB_20120810.DescribeTable", map[string]string{"TableName": nameIn(x.call.Resources[0])})
	if err == nil && reply.ErrorCode != "" {
		err = refusal(reply.ErrorCode, "the table does not exist")
	}
	return decode[map[string]object](reply.Body)["Table"], err
}

func (x *exchange) updateTable(in tableInput) (awssim.Reply, error) {
	before, err := x.describeTable()
	if err != nil {
		return awssim.Reply{}, err
	}
	key, err := x.resolveKey(in.SSESpecification)
	if err := cmp.Or(err, checkOneConcern(in), checkCapacity(in, before), x.checkKey(in, key), x.checkStream(in), x.checkIndexes(in), x.checkReplicas(in)); err != nil {
		return awssim.Reply{}, err
	}
	// moto never gives a table a second stream, so a table's streams are kept here.
	if x.table.stream != nil {
		x.body = bytes.Replace(x.body, []byte(`"StreamSpecification"`), []byte(`"KeptAside"`), 1)
	}
	reply, err := x.pass()
	if !succeeded(reply, err) {
		return reply, err
	}
	if in.SSESpecification != nil {
		x.changeKey(key)
	}
	if in.holdsTable() {
		x.begin(updating, x.delays.TableChange)
	}
	x.noteSettings(in)
	x.noteIndexes(in.GlobalSecondaryIndexUpdates, before)
	x.noteReplicas(in.ReplicaUpdates, before)
	reply.Body = x.completeTable(reply.Body)
	return reply, nil
}

func (x *exchange) noteSettings(in tableInput) {
	t := &x.table
	t.class = cmp.Or(in.TableClass, t.class)
	// A switch of the billing mode drops the caps, as DDB-TABLE-153 has it.
	if in.BillingMode == "PROVISIONED" {
		t.caps = nil
	}
	t.caps = t.caps.with(in.OnDemandThroughput)
	t.noteIndexCaps(in)
	if in.StreamSpecification != nil {
		x.setStream(*in.StreamSpecification)
	}
}

func (x *exchange) setStream(stream streamSpecification) {
	x.table.stream = &stream
	if stream.StreamEnabled {
		x.table.streamLabel = x.now().UTC().Format("2006-01-02T15:04:05.000")
	}
}

func (t *table) hasStream() bool { return t.stream != nil && t.stream.StreamEnabled }

// completeTable adds to an answer whose one member is a table's description.
func (x *exchange) completeTable(answer []byte) []byte {
	out := decode[map[string]object](answer)
	for _, description := range out {
		x.showSettings(description)
		x.showKey(description)
		x.showIndexes(description)
		replicas := x.replicas()
		if len(replicas) > 0 {
			description["Replicas"] = encode(replicas)
		}
		if x.isIn(uncounted) {
			description["ItemCount"] = encode(0)
		}
		description["TableStatus"] = encode(x.tableStatus())
	}
	return encode(out)
}

func (x *exchange) showSettings(description object) {
	t := x.table
	t.caps.showIn(description)
	delete(description, "StreamSpecification")
	if t.class != "" {
		description["TableClassSummary"] = encode(classSummary{t.class})
	}
	if t.hasStream() {
		description["StreamSpecification"] = encode(t.stream)
	}
	if t.streamLabel != "" {
		description["LatestStreamLabel"] = encode(t.streamLabel)
		description["LatestStreamArn"] = encode(fmt.Sprintf("%s/stream/%s", description.text("TableArn"), t.streamLabel))
	}
}

func (x *exchange) tableStatus() string {
	for _, state := range []string{creating, updating} {
		if x.isIn(state) {
			return state
		}
	}
	return cmp.Or(x.table.impairment, active)
}

// contributorInsights accepts an ENABLE that then fails at CloudWatch's quota, as DDB-TABLE-337 has it.
func (x *exchange) contributorInsights(in tableInput) (awssim.Reply, error) {
	const switching = "switching insights"
	if _, err := x.describeTable(); err != nil {
		return awssim.Reply{}, err
	}
	if x.call.Write {
		x.table.insights = in.ContributorInsightsAction + "D"
		if x.table.insights == "ENABLED" && x.noInsightRules.Load() {
			x.table.insights = "FAILED"
		}
		x.begin(switching, x.delays.TableChange)
	}
	out, status := object{"TableName": encode(x.call.Resources[0])}, cmp.Or(x.table.insights, "DISABLED")
	switch {
	case x.isIn(switching) && status == "DISABLED":
		status = "DISABLING"
	case x.isIn(switching):
		status = "ENABLING"
	case status == "FAILED":
		out["FailureException"] = encode(map[string]string{"ExceptionName": "LimitExceededException", "ExceptionDescription": "CloudWatch has no room for more rules"})
	}
	out["ContributorInsightsStatus"] = encode(status)
	return success(jsonType, encode(out)), nil
}
