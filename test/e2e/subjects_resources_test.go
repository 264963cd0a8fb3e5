package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/test/harness"
)

const (
	asideTopic = "arn:aws:sns:REGION:ACCOUNT:aside-NAME"
	ageTag     = "[{key: AGE-key, value: AGE-value}]"
)

// resourceSubjects have AGE in every setting, which is "old" before the update and "new" after it.
var resourceSubjects = []subject{
	resourceSubject("Queue", `queueName: NAME, kmsMasterKeyID: alias/AGE-secret, tags: {AGE-key: AGE-value}`, readQueue, readQueueTags),
	resourceSubject("Bucket", `name: NAME, tagging: {tagSet: `+ageTag+`}, website: {indexDocument: {suffix: AGE-index}}, metrics: [{id: AGE-metric}]`,
		readBucketTags, "s3 GET /NAME?website", "s3 GET /NAME?metrics", "s3 GET /NAME?location"),
	resourceSubject("Topic", "name: NAME, displayName: AGE-name, kmsMasterKeyID: alias/AGE-secret, tags: "+ageTag,
		"sns GetTopicAttributes TopicArn=arn:aws:sns:REGION:ACCOUNT:NAME", "sns ListTagsForResource ResourceArn=arn:aws:sns:REGION:ACCOUNT:NAME"),
	subscriptionSubject(),
	resourceSubject("Table", plainTable+", billingMode: PAY_PER_REQUEST, resourcePolicy: '"+allowing("dynamodb:GetItem", tableARN+"/index/AGE-index", true)+"', tags: "+ageTag,
		readTable, `dynamodb GetResourcePolicy {"ResourceArn":"`+tableARN+`"}`, `dynamodb ListTagsOfResource {"ResourceArn":"`+tableARN+`"}`),
	resourceSubject("Repository", `name: NAME, tags: `+ageTag+`,
lifecyclePolicy: '{"rules":[{"rulePriority":1,"description":"AGE-rule","selection":{"tagStatus":"any","countType":"imageCountMoreThan","countNumber":9},"action":{"type":"expire"}}]}'`,
		`ecr DescribeRepositories {"repositoryNames":["NAME"]}`, `ecr GetLifecyclePolicy {"repositoryName":"NAME"}`, `ecr ListTagsForResource {"resourceArn":"arn:aws:ecr:REGION:ACCOUNT:repository/NAME"}`),
	resourceSubject("Role", plainRole+", description: AGE-text, inlinePolicies: {AGE-policy: '"+allowing("s3:GetObject", "*", false)+"'}, tags: "+ageTag,
		readRole, "iam ListRolePolicies RoleName=NAME"),
	policySubject(),
}

func resourceSubject(kind, spec string, reads ...string) subject {
	s := subject{source: services[kind] + "-" + strings.ToLower(kind), ref: strings.ToLower(kind) + "." + services[kind] + ".services.k8s.aws/subject"}
	for i, age := range []string{"old", "new"} {
		s.versions[i] = fmt.Sprintf("apiVersion: %s.services.k8s.aws/v1alpha1\nkind: %s\nmetadata: {name: subject, labels: {shard: a}}\nspec: {%s}",
			services[kind], kind, strings.NewReplacer("AGE", age, "\n", "\n ").Replace(spec))
	}
	s.inMoto = func(e estate) []string { return e.shown(reads...) }
	return s
}

func subscriptionSubject() subject {
	s := resourceSubject("Subscription", `topicARN: "`+asideTopic+`", protocol: sqs, endpoint: "arn:aws:sqs:REGION:ACCOUNT:aside-NAME", filterPolicy: '{"kind": ["AGE-filter"]}'`)
	s.byHand = func(w *trial) {
		w.estate.byHand(`sqs CreateQueue {"QueueName":"aside-NAME"}`, "sns CreateTopic Name=aside-NAME")
	}
	s.inMoto = func(e estate) (state []string) {
		for _, found := range subscriptionARN.FindAllStringSubmatch(e.read("sns ListSubscriptionsByTopic TopicArn="+asideTopic), -1) {
			state = append(state, fmt.Sprint("a subscription: ", e.shown("sns GetSubscriptionAttributes SubscriptionArn="+found[1])))
		}
		return state
	}
	return s
}

func policySubject() subject {
	s := resourceSubject("Policy", "name: NAME, path: /team/, policyDocument: '"+allowing("s3:GetObject", "arn:aws:s3:::AGE-bucket", false)+"', tags: "+ageTag)
	s.inMoto = func(e estate) []string {
		read := "iam GetPolicy PolicyArn=" + policyARN
		version := defaultVersion.FindStringSubmatch(e.read(read))
		if version == nil {
			return nil
		}
		return e.shown(read, "iam GetPolicyVersion PolicyArn="+policyARN+"&VersionId="+version[1])
	}
	return s
}

var (
	subscriptionARN = regexp.MustCompile(`<SubscriptionArn>([^<]+)`)
	defaultVersion  = regexp.MustCompile(`<DefaultVersionId>(\w+)`)
	// telling is what an answer says of the settings and of the owner.
	telling = regexp.MustCompile(`(old|new)-[a-z]+|moorline\.dev/cluster-uid`)
)

// shown returns a line for each read that finds something, and so none for a resource that does not exist.
func (e estate) shown(reads ...string) (state []string) {
	for _, read := range reads {
		if answer, ok := e.send(harness.ByHand, awssim.Region, read); ok {
			state = append(state, fmt.Sprintf("%.40s: %s", read, slices.Sorted(slices.Values(telling.FindAllString(answer, -1)))))
		}
	}
	return state
}
