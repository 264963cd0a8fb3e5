package e2e

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
	sqsv1 "github.com/moorline/moorline/api/sqs/v1alpha1"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

func (e estate) namespace(name, metadata string) {
	e.t.Helper()
	e.Apply(e.expand("apiVersion: v1\nkind: Namespace\nmetadata: {name: " + name + ", " + metadata + "}"))
}

func (e estate) export(name, path, to string) string {
	e.t.Helper()
	e.Apply(e.expand(fmt.Sprintf(`apiVersion: services.k8s.aws/v1alpha1
kind: FieldExport
metadata: {name: %s}
spec: {from: {path: %q, resource: {group: sqs.services.k8s.aws, kind: Queue, name: NAME}}, to: {%s}}`, name, path, to)))
	return "fieldexport/" + name
}

func TestResourcesFollowNamespacesRolesAndExports(t *testing.T) {
	const other, role = "444455556666", "arn:aws:iam::444455556666:role/tenant"
	e := newEstate(t)
	e.Sim.AddAccount(other)
	e.StartController("--sync-period=1h", "--allow-role=team-*="+role, "--resource-tags=from=%K8S_RESOURCE_KIND%/%K8S_NAMESPACE%,by=%MANAGED_BY%,team=platform")
	expectIn := func(e estate, account, region string, words ...string) {
		e.t.Helper()
		answer, _ := e.send(account, region, readQueueTags)
		e.Must(e.mentions(answer, words...))
	}

	e.scenario("region, default tags and deletion policy", func(_ *testing.T, e estate) {
		e.namespace("NAME", "annotations: {services.k8s.aws/default-region: eu-west-1, sqs.services.k8s.aws/deletion-policy: retain}")
		queue := e.declare("Queue/NAME/q", "queueName: NAME, tags: {team: shop}")
		e.synced(queue, e.declare("Bucket/NAME/b", "name: NAME", "region: eu-west-2"))
		e.expect("s3 GET /NAME?location", "eu-west-2")
		expectIn(e, awssim.AccountID, "eu-west-1", "from:Queue/NAME", "team:shop", "!by:")
		expectIn(e, awssim.AccountID, awssim.Region, "QueueDoesNotExist")
		e.namespace("NAME", "annotations: {services.k8s.aws/default-region: eu-west-2, sqs.services.k8s.aws/deletion-policy: retain}")
		e.remove(queue)
		expectIn(e, awssim.AccountID, "eu-west-1", "team:shop")
		expectIn(e, awssim.AccountID, "eu-west-2", "QueueDoesNotExist")
	})
	e.scenario("a role map", func(t *testing.T, e estate) {
		e.namespace("ack-system", "")
		e.namespace("team-a", `annotations: {services.k8s.aws/owner-account-id: "`+other+`"}`)
		queue, topic := e.declare("Queue/team-a/q", "queueName: NAME"), e.declare("Topic/team-a/t", "name: NAME")
		e.await(queue, ackv1.Terminal, other, "ack-system/ack-role-account-map")
		e.Apply("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ack-role-account-map, namespace: ack-system}\ndata: {'" + other + "': '" + role + "'}")
		e.synced(queue, topic)
		expectIn(e, other, awssim.Region, "cluster-uid")
		if calls := e.Calls(awssim.Filter{Operation: "AssumeRole"}); len(calls) != 1 {
			t.Errorf("want the role assumed once, got %v", calls)
		}

		// Without the role, the controller's own account must not stand in.
		e.byHand(`sqs CreateQueue {"QueueName":"NAME"}`)
		since := time.Now()
		e.namespace("team-a", "")
		e.await(queue, ackv1.Terminal, "Blocked", "is in the account "+other)
		e.Delete(queue)
		e.await(queue, ackv1.Terminal, "is in the account "+other, "retain")
		e.expectWrites(since)
		e.namespace("team-a", `annotations: {services.k8s.aws/owner-account-id: "`+other+`"}`)
		e.AwaitGone(queue)
		expectIn(e, other, awssim.Region, "QueueDoesNotExist")
		expectIn(e, awssim.AccountID, awssim.Region, "!QueueDoesNotExist")
	})
	e.scenario("an IAMRoleSelector, where the operator allows its role", func(_ *testing.T, e estate) {
		e.namespace("team-b", "labels: {tier: tenant}")
		e.namespace("NAME", "labels: {tier: tenant}")
		e.Apply(`apiVersion: services.k8s.aws/v1alpha1
kind: IAMRoleSelector
metadata: {name: tenants}
spec: {arn: "` + role + `", namespaceSelector: {names: [], labelSelector: {matchLabels: {tier: tenant}}}, resourceTypeSelector: [{group: sqs.services.k8s.aws, version: "", kind: ""}]}`)
		// The selector and the objects come by different watches.
		e.await(e.declare("Queue/NAME/probe", "queueName: probe", "read-only: true"), ackv1.Terminal, "--allow-role")
		queue := e.declare("Queue/team-b/q", "queueName: NAME")
		e.await(queue, ackv1.IAMRoleSelected, "tenants", role)
		e.synced(queue)
		expectIn(e, other, awssim.Region, "cluster-uid")
		e.await(e.declare("Queue/NAME/q", "queueName: NAME-2"), ackv1.Terminal, "may not use the role")
		e.expectWrites(time.Time{}, "CreateQueue")
	})
	e.scenario("read-only sees a managed queue and is no rival", func(_ *testing.T, e estate) {
		e.synced(e.declare("Queue/NAME", "queueName: NAME"))
		observer := e.declare("Queue/NAME-2", `queueName: NAME, delaySeconds: "9"`, "read-only: true")
		e.synced(observer)
		harness.Await(e.World, observer, "has the queue's URL", func(q *sqsv1.Queue) bool { return strings.HasSuffix(q.Status.QueueURL, e.name) })
		e.remove(observer)
		e.expectWrites(time.Time{}, "CreateQueue")
	})
	e.scenario("field exports", func(_ *testing.T, e estate) {
		e.Apply("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app}\ndata: {kept: x}")
		url, delay := e.export("url", ".status.queueURL", "kind: configmap, name: app"), e.export("delay", ".spec.delaySeconds", "kind: secret, name: app, key: DELAY")
		e.await(url, ackv1.Recoverable, "Queue shop/NAME does not exist")
		queue := e.declare("Queue/NAME", `queueName: NAME, delaySeconds: "1"`)
		harness.Await(e.World, "configmap/app", "has the URL", func(c *corev1.ConfigMap) bool {
			return strings.HasSuffix(c.Data["shop.url"], e.name) && c.Data["kept"] == "x"
		})
		e.await(delay, ackv1.Recoverable, "secret shop/app does not exist")
		e.Apply("apiVersion: v1\nkind: Secret\nmetadata: {name: app}")
		e.synced(url, delay)
		e.Patch(queue, `{"spec":{"delaySeconds":"2"}}`)
		harness.Await(e.World, "secret/app", "follows the edit", func(s *corev1.Secret) bool { return string(s.Data["DELAY"]) == "2" })
		e.await(e.export("far", ".status.queueURL", "kind: secret, name: app, namespace: kube-system"), ackv1.Terminal, "--enable-cross-namespace")
		e.Patch(url, `{"metadata":{"finalizers":["finalizers.services.k8s.aws/FieldExport"]}}`)
		e.remove(url, delay)
	})
	e.scenario("the example", func(t *testing.T, e estate) {
		e.Apply(strings.ReplaceAll(example(t, "resources"), "example-shop", e.name))
		e.synced(e.ref("Subscription/shipping"), e.ref("Role/shipping"), e.ref("Bucket/invoices"), "fieldexport/queue-url")
		e.byHand("sns Publish TopicArn=arn:aws:sns:REGION:ACCOUNT:orders&Message=parcel")
		e.expect(`sqs ReceiveMessage {"QueueUrl":"http://sqs/ACCOUNT/shipping"}`, "Body:parcel")
	})
	e.scenario("plan", func(t *testing.T, e estate) {
		plan := func(manifest string, code int, words ...string) {
			t.Helper()
			result := e.Moorline(manifest, "plan", "-n", harness.Namespace, "-f", "-", "--resource-tags=")
			if err := e.mentions(result.Stdout+result.Stderr, words...); err != nil || result.Code != code {
				t.Errorf("plan ended with %d, want %d: %v\n%s", result.Code, code, err, result.Stdout+result.Stderr)
			}
		}
		plan(e.manifest("Queue/NAME", `queueName: NAME, delaySeconds: "5"`), 2, "create sqs.Queue", "delaySeconds")
		e.expectWrites(time.Time{})
		e.synced(e.declare("Queue/NAME", `queueName: NAME, delaySeconds: "5"`))
		plan(e.manifest("Queue/NAME", `queueName: NAME, delaySeconds: "8"`), 2, "update sqs.Queue", "delaySeconds: 5 -> 8")
		e.expectWrites(time.Time{}, "CreateQueue")
	})
}

func TestRelabelledBucketIsTouchedByItsNewShardAlone(t *testing.T) {
	e := newEstate(t)
	a, b := newShard(e.World, "a", "--sync-period=400ms", "--resource-tags=only-a=x,writer=a"), newShard(e.World, "b", "--sync-period=400ms", "--resource-tags=writer=b")
	startAll(a, b)
	bucket := e.declare("Bucket/NAME", "name: NAME, versioning: {status: Enabled}")
	relabel(e.World, bucket, "a")
	e.synced(bucket)
	e.expect(readBucketTags, "only-a", "<Value>a<")

	relabel(e.World, bucket, "b")
	e.awaitAWS(readBucketTags, "!only-a", "<Value>b<")
	e.byHand("s3 PUT /NAME?versioning <VersioningConfiguration><Status>Suspended</Status></VersioningConfiguration>")
	e.AwaitEvent(bucket, "DriftRepaired", "versioning")
	e.awaitReads(time.Now(), "GetBucketVersioning", 3)
	e.remove(bucket)

	first := e.Calls(awssim.Filter{Caller: b.Name, Resource: e.name})[0]
	if calls := e.Calls(awssim.Filter{Caller: a.Name, Where: func(c awssim.Call) bool { return c.End.After(first.Start) }}); len(calls) > 0 {
		t.Errorf("the old shard called AWS after the new one had begun: %v", calls)
	}
	// The second write takes the removed tag out of the footprint.
	e.expectWrites(first.Start, "PutBucketTagging", "PutBucketTagging", "PutBucketVersioning", "DeleteBucket")
}

const keyCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: keys.kms.services.k8s.aws}
spec:
  group: kms.services.k8s.aws
  scope: Namespaced
  names: {kind: Key, plural: keys}
  versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]`

func TestQueueIsTakenOverFromACKAndSurvivesItsCRD(t *testing.T) {
	e := newEstate(t)
	e.byHand(`sqs CreateQueue {"QueueName":"NAME","Attributes":{"DelaySeconds":"5"},"tags":{"team":"shop","services.k8s.aws/namespace":"shop","services.k8s.aws/controller-version":"sqs-1.6.1"}}`)
	lease := &coordinationv1.Lease{
		ObjectMeta: metav1.ObjectMeta{Namespace: harness.Namespace, Name: "ack-sqs.services.k8s.aws"},
		Spec:       coordinationv1.LeaseSpec{HolderIdentity: new("ack"), LeaseDurationSeconds: new(int32(600)), RenewTime: new(metav1.NowMicro())},
	}
	e.Must(e.Kube.Create(e.Ctx, lease))
	// ACK copies AWS's defaults into the spec.
	queue := e.declare("Queue/NAME", `queueName: NAME, delaySeconds: "5", messageRetentionPeriod: "345600", receiveMessageWaitTimeSeconds: "0", visibilityTimeout: "30", tags: {team: shop}`)
	e.Patch(queue, `{"metadata":{"finalizers":["finalizers.sqs.services.k8s.aws/Queue"]}}`)
	left := &unstructured.Unstructured{}
	left.SetGroupVersionKind(sqsv1.GroupVersion.WithKind("Queue"))
	left.SetNamespace(harness.Namespace)
	left.SetName(e.name)
	e.Must(e.Kube.Status().Patch(e.Ctx, left, client.RawPatch(types.MergePatchType, []byte(e.expand(`{"status":{
		"ackResourceMetadata":{"arn":"arn:aws:sqs:REGION:ACCOUNT:NAME","ownerAccountID":"ACCOUNT","region":"REGION"},
		"queueARN":"arn:aws:sqs:REGION:ACCOUNT:NAME","queueURL":"https://sqs.REGION.amazonaws.com/ACCOUNT/NAME",
		"conditions":[{"type":"ACK.ResourceSynced","status":"True","message":"Resource synced successfully"},{"type":"ACK.LateInitialized","status":"True"}]}}`)))))
	before := e.read(readQueue)

	e.Apply(keyCRD)
	e.StartController()
	e.AwaitStack(harness.Stack("sqs-queue", e.expand("ACCOUNT/REGION/NAME")), "PredecessorActive", "ack-sqs.services.k8s.aws")
	e.Consistently("ACK's queue is left alone", time.Second, func() error {
		obj, err := harness.Get[resourceObject](e.World, queue)
		if writes := e.writes(time.Time{}); err != nil || len(writes) > 0 || obj.Metadata.ResourceVersion != left.GetResourceVersion() {
			return cmp.Or(err, fmt.Errorf("there were the writes %v, and the object is %+v", writes, obj))
		}
		return nil
	})

	lease.Spec.LeaseDurationSeconds, lease.Spec.RenewTime = new(int32(1)), new(metav1.NowMicro())
	e.Must(e.Kube.Update(e.Ctx, lease))
	if obj := e.await(queue, ackv1.Ready); obj.Metadata.Generation != left.GetGeneration() || len(obj.Metadata.Finalizers) != 1 {
		t.Errorf("the take-over changed the object: %+v", obj.Metadata)
	}
	e.expectWrites(time.Time{}, "TagQueue")
	e.expect(readQueueTags, "moorline.dev/cluster-uid", "controller-version:sqs-1.6.1", "namespace:shop", "team:shop")

	e.scenario("a Key of ACK's KMS controller", func(_ *testing.T, e estate) {
		topic := e.declare("Topic/NAME", "name: NAME, kmsMasterKeyRef: {from: {name: k}}")
		e.await(topic, ackv1.Recoverable, "Key shop/k does not exist")
		e.Apply(e.expand(`apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata: {name: k}
status: {ackResourceMetadata: {arn: "arn:aws:kms:REGION:ACCOUNT:key/key-id"}, conditions: [{type: ACK.ResourceSynced, status: "True"}]}`))
		e.synced(topic)
		e.expect("sns GetTopicAttributes TopicArn=arn:aws:sns:REGION:ACCOUNT:NAME", "<value>key-id<")
	})

	e.Delete("customresourcedefinition/queues.sqs.services.k8s.aws")
	e.AwaitGone("customresourcedefinition/queues.sqs.services.k8s.aws")
	e.expectWrites(time.Time{}, "TagQueue", "UntagQueue")
	if after := e.read(readQueue); len(after) != len(before) || e.mentions(after, "DelaySeconds:5") != nil {
		t.Errorf("the queue was %s and is %s", before, after)
	}
}

// BenchmarkTwoThousandQueues reports the controller's memory at rest, and how long an edit takes to reach AWS while
// every Queue is checked twice a minute.
func BenchmarkTwoThousandQueues(b *testing.B) {
	const queues = 2000
	e := newEstate(b)
	c := e.NewController("--sync-period=30s", "--poll-period=5s", "--sweep-period=30s")
	c.Unhurried = true
	c.Start()
	mebibytes := func() float64 { return c.Metric("process_resident_memory_bytes") / (1 << 20) }
	b.Logf("%.0f MiB with no objects", mebibytes())
	for batch := range queues / 100 {
		var manifests []string
		for i := batch * 100; i < (batch+1)*100; i++ {
			manifests = append(manifests, e.manifest(fmt.Sprint("Queue/q", i), fmt.Sprint("queueName: NAME-", i)))
		}
		e.Apply(manifests...)
		e.synced(e.ref(fmt.Sprint("Queue/q", (batch+1)*100-1)))
	}
	e.AwaitSettled(queues)
	var worst time.Duration
	var peak float64
	for b.Loop() {
		for i := range 20 {
			// Each edit comes after a twentieth of a round of checks.
			e.awaitReads(time.Now(), "ListQueueTags", queues/20)
			peak = max(peak, mebibytes())
			start := time.Now()
			e.Patch(e.ref(fmt.Sprint("Queue/q", i*97)), fmt.Sprintf(`{"spec":{"visibilityTimeout":"%d"}}`, 100+start.Second()))
			e.awaitReads(start, "SetQueueAttributes", 1)
			worst = max(worst, e.Calls(awssim.Filter{Operation: "SetQueueAttributes", Since: start})[0].End.Sub(start))
		}
	}
	b.ReportMetric(peak, "MiB")
	b.ReportMetric(worst.Seconds(), "worst-edit-s")
}
