package kinds

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	ackv1 "github.com/moorline/moorline/api/ack/v1alpha1"
	"github.com/moorline/moorline/internal/aws/described"
	"github.com/moorline/moorline/internal/plan"
	"github.com/moorline/moorline/internal/sandbox/awssim"
	"github.com/moorline/moorline/internal/sandbox/awssim/simtest"
)

func TestLambdaEnvironmentInAWSIsNotSpread(t *testing.T) {
	w := newWorld(t)
	w.need("other-function")
	function, api := w.named("other-function"), lambda.NewFromConfig(w.Config(person))
	simtest.Must(api.UpdateFunctionConfiguration(t.Context(), &lambda.UpdateFunctionConfigurationInput{
		FunctionName: new("other-function"), Environment: &types.Environment{Variables: map[string]string{"PASSWORD": "hunter2"}},
	}))
	w.wait(time.Hour)
	w.need("function-version")

	function.patch(described.Document{"metadata": described.Document{"annotations": described.Document{ackv1.DeletionPolicyAnnotation: "retain"}}})
	function.remove()
	w.wait(time.Hour)
	bare := function.Sample
	bare.Object = bare.Object.DeepCopy()
	delete(bare.Object.Object, "spec")
	bare.Object.SetAnnotations(map[string]string{ackv1.AdoptionPolicyAnnotation: "adopt", ackv1.AdoptionFieldsAnnotation: `{"name": "other-function"}`})
	heir := w.create(bare)
	heir.settle()
	if kept := simtest.Must(api.GetFunction(t.Context(), &lambda.GetFunctionInput{FunctionName: new("other-function")})); kept.Configuration.Environment.Variables["PASSWORD"] != "hunter2" {
		t.Errorf("the adoption has left the variables %v", kept.Configuration.Environment.Variables)
	}

	heir.patch(described.Document{"spec": described.Document{"environment": described.Document{"variables": described.Document{"STAGE": "live"}}}})
	heir.pass()
	shown := fmt.Sprint(heir.last, encode(heir.stack.Records), encode(heir.get().Object), encode(w.named("function-version").get().Object))
	if strings.Contains(shown, "hunter2") || !strings.Contains(shown, "PASSWORD") {
		t.Errorf("the variable should be shown without its value in %s", shown)
	}
}

func TestLambdaZeroIsASetting(t *testing.T) {
	w := newWorld(t)
	w.need("other-function")
	function := w.named("other-function")
	for _, edit := range []struct {
		value described.Value
		want  []string
	}{
		{0, []string{"TagResource", "PutFunctionConcurrency"}},
		{nil, []string{"DeleteFunctionConcurrency", "TagResource"}},
	} {
		function.patch(described.Document{"spec": described.Document{"reservedConcurrentExecutions": edit.value}})
		writes := w.writesDuring(function.settle)
		if !slices.EqualFunc(writes, edit.want, func(c awssim.Call, operation string) bool { return c.Operation == operation }) {
			t.Errorf("a reserved concurrency of %v has led to %v", edit.value, writes)
		}
	}
}

func TestLambdaVersionOfOthersIsNotClaimed(t *testing.T) {
	w := newWorld(t)
	w.need("other-function")
	api := lambda.NewFromConfig(w.Config(person))
	simtest.Must(api.PublishVersion(t.Context(), &lambda.PublishVersionInput{FunctionName: new("other-function"), Description: new("first")}))
	version := w.create(w.sample("function-version"))
	for range 2 {
		if version.pass(); plan.ReasonOf(version.failure()) != plan.Conflict {
			version.fatalf("it gets %v, and no conflict", version.failure())
		}
		w.wait(time.Hour)
	}
	version.remove()
	if _, err := api.GetFunction(t.Context(), &lambda.GetFunctionInput{FunctionName: new("other-function"), Qualifier: new("1")}); err != nil {
		t.Errorf("the version went with the object: %v", err)
	}
}

func TestLambdaRefusesWhatCannotWorkBeforeAnyWrite(t *testing.T) {
	w := newWorld(t)
	w.need("function-alias", "image-function")
	invoke := described.Document{"statementID": "one", "action": "lambda:InvokeFunction", "principal": "sns.amazonaws.com"}
	for _, c := range []struct {
		object, cause string
		spec          described.Document
	}{
		{"function-alias", "permissions[0].statementID", described.Document{"permissions": []described.Document{{"action": "lambda:InvokeFunction", "principal": "*"}}}},
		{"function-alias", `statementID "one"`, described.Document{"permissions": []described.Document{invoke, invoke}}},
		{"image-function", "codeSigningConfigARN", described.Document{"codeSigningConfigARN": "arn:aws:lambda:us-east-1:123456789012:code-signing-config:csc-1"}},
	} {
		o := w.named(c.object)
		o.patch(described.Document{"spec": c.spec})
		if writes := w.writesDuring(o.pass); len(writes) > 0 || o.failure() == nil || !strings.Contains(o.failure().Error(), c.cause) {
			t.Errorf("with %v it has made %d writes, and fails with %v", c.spec, len(writes), o.failure())
		}
	}

	alias := w.named("function-alias")
	alias.patch(described.Document{"spec": described.Document{"permissions": []described.Document{invoke}}})
	if writes := w.writesDuring(alias.settle); len(writes) != 3 || writes[0].Operation != "AddPermission" {
		t.Errorf("want the new statement added before the two old ones go, got %v", writes)
	}
}

func TestLambdaWarnsOfARemovedSourceOnlyWhileItsCodeStays(t *testing.T) {
	w := newWorld(t)
	w.need("other-function")
	function, api := w.named("other-function"), lambda.NewFromConfig(w.Config(person))
	for _, step := range []struct {
		code    described.Document
		deploys int
		stays   string
	}{
		{described.Document{"zipFile": nil, "s3Bucket": "releases", "s3Key": "a.zip", "s3ObjectVersion": "first"}, 1, ""},
		{described.Document{"s3ObjectVersion": nil}, 0, "code.s3ObjectVersion"},
		{described.Document{"s3ObjectVersion": ""}, 1, ""},
		{described.Document{"s3ObjectVersion": nil}, 0, ""},
		{described.Document{"s3ObjectVersion": "second"}, 1, ""},
		{described.Document{"s3Key": "b.zip", "s3ObjectVersion": nil}, 1, ""},
		{described.Document{"s3Bucket": nil, "s3Key": nil, "zipFile": "dHdv"}, 1, ""},
	} {
		function.patch(described.Document{"spec": described.Document{"code": step.code}})
		writes := w.writesDuring(function.finish)
		var stays string
		for _, l := range function.stack.Lingering() {
			stays += l.Field
		}
		if len(writes) != step.deploys || stays != step.stays {
			t.Errorf("the edit %v has led to %v and warns of %q, want %d calls and %q", step.code, writes, stays, step.deploys, step.stays)
		}
		out := simtest.Must(api.GetFunction(t.Context(), &lambda.GetFunctionInput{FunctionName: new("other-function")}))
		if out.Configuration.LastUpdateStatus == types.LastUpdateStatusInProgress {
			t.Errorf("after the edit %v it is ready while Lambda still deploys it", step.code)
		}
		w.wait(time.Hour)
	}
}
