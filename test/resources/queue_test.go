package resources

import (
	"testing"
	"time"

	"github.com/moorline/moorline/internal/aws/sqs"
)

func queue(a *account) *stack[sqs.Queue] {
	return newStack[sqs.Queue](a, sqs.Queues(a.pool, a.at), "queueName: NAME")
}

func TestQueueIsNotReadyBeforeItsEditShows(t *testing.T) {
	q := queue(newAccount(t)).start("")
	if q.declare(`visibilityTimeout: "60"`).pass().isDone() {
		t.Error("it is ready before any read has shown the edit")
	}
	q.settle().wrote(marksQueue, "SetQueueAttributes 60")
}

func TestEditOfAQueueThatIsUndoneWhileReadsLagIsUndoneInAWS(t *testing.T) {
	q := queue(newAccount(t)).start(`messageRetentionPeriod: "345600"`)
	q.declare(`messageRetentionPeriod: "60"`).pass().wait(time.Second)
	q.pass().declare(`messageRetentionPeriod: "345600"`).settle().wrote(`SetQueueAttributes "60"`, "SetQueueAttributes 345600")
}

func TestQueueMovesBetweenItsTwoEncryptions(t *testing.T) {
	q := queue(newAccount(t)).start(`sqsManagedSSEEnabled: "true"`)
	q.declare(`kmsMasterKeyID: alias/jobs`).settle().wrote("SetQueueAttributes alias/jobs")
	q.declare(`kmsMasterKeyID: "", sqsManagedSSEEnabled: "true"`).settle().wrote("SetQueueAttributes SqsManagedSseEnabled")
}

func TestReusePeriodWaitsForAKey(t *testing.T) {
	q := queue(newAccount(t)).start(`kmsDataKeyReusePeriodSeconds: "90"`)
	q.declare(`kmsDataKeyReusePeriodSeconds: "120", kmsMasterKeyID: alias/jobs`).settle().wrote("SetQueueAttributes 120 alias/jobs")
	q.declare(`kmsDataKeyReusePeriodSeconds: "120", kmsMasterKeyID: ""`).settle().wrote("SetQueueAttributes")
}

func TestOnlyEncryptionIsSentAsFalseToANewQueue(t *testing.T) {
	queue(newAccount(t)).declare(`fifoQueue: "false", contentBasedDeduplication: "false", sqsManagedSSEEnabled: "false"`).settle().
		wrote("CreateQueue SqsManagedSseEnabled !Fifo !ContentBased")
}

func TestBarredQueueNameIsWaitedFor(t *testing.T) {
	for _, code := range []string{"QueueDeletedRecently", "AWS.SimpleQueueService.QueueDeletedRecently"} {
		t.Run(code, func(t *testing.T) {
			q := queue(newAccount(t))
			q.inject("CreateQueue", code, 2)
			q.declare("").settle().wrote("CreateQueue", "CreateQueue", "CreateQueue")
		})
	}
}

func TestEitherCodeMeansThatAQueueIsMissing(t *testing.T) {
	q := queue(newAccount(t)).start("")
	q.Records = nil
	for _, code := range []string{"QueueDoesNotExist", "AWS.SimpleQueueService.NonExistentQueue"} {
		for _, operation := range []string{"GetQueueUrl", "GetQueueAttributes", "ListQueueTags"} {
			q.inject(operation, code, 1)
			if q.Prepare(q.ctx, q.now()); q.Unreadable() || len(q.Owned()) > 0 {
				t.Errorf("%s from %s is not taken for a missing queue", code, operation)
			}
		}
	}
}
