package resources

import (
	"testing"

	"github.com/moorline/moorline/internal/aws/ecr"
)

func repository(a *account) *stack[ecr.Repository] {
	return newStack[ecr.Repository](a, ecr.Repositories(a.pool, a.at), "name: NAME")
}

func TestLifecyclePolicyThatReadsMissIsWrittenOnce(t *testing.T) {
	const lifecycle = `lifecyclePolicy: '{"rules":[{"rulePriority":1,"selection":{"tagStatus":"any","countType":"imageCountMoreThan","countNumber":9},"action":{"type":"expire"}}]}'`
	repository(newAccount(t)).start("").declare(lifecycle).settle().wrote(marks, "PutLifecyclePolicy")
}

func TestGeneratedPolicyAllowsARepositoryItsKey(t *testing.T) {
	repository(newAccount(t)).start("encryptionConfiguration: {encryptionType: KMS, kmsKey: 'arn:aws:kms:REGION:ACCOUNT:key/1'}")
}
