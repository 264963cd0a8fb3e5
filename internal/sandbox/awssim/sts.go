package awssim

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sts"
	ststypes "github.com/aws/aws-sdk-go-v2/service/sts/types"
)

func stsAPI() *api { return queryAPI(op(getCallerIdentity), op(assumeRole)) }

func getCallerIdentity(r *request, _ *sts.GetCallerIdentityInput) (*sts.GetCallerIdentityOutput, error) {
	caller := r.call.Caller
	return &sts.GetCallerIdentityOutput{Account: &caller.Account, Arn: new(caller.ARN()), UserId: &caller.AccessKey}, nil
}

var (
	roleARN     = regexp.MustCompile(`^arn:aws:iam::(\d{12}):role/.+$`)
	sessionName = regexp.MustCompile(`^[\w+=,.@-]{2,64}$`)
)

// assumeRole takes every role of a known account to exist and to trust the caller; SetPermission can say otherwise.
func assumeRole(r *request, in *sts.AssumeRoleInput) (*sts.AssumeRoleOutput, error) {
	role := roleARN.FindStringSubmatch(val(in.RoleArn))
	if role == nil || !sessionName.MatchString(val(in.RoleSessionName)) {
		return nil, invalid("The role '%s' or the session name '%s' is not valid", val(in.RoleArn), val(in.RoleSessionName))
	}
	if len(val(r.sim.accounts[scope{role[1], Region}]).VPCs) == 0 {
		return nil, fail(Denied, "User: %s is not authorized to perform: sts:AssumeRole on resource: %s", r.call.Caller.ARN(), role[0])
	}
	caller := Caller{AccessKey: r.call.Caller.AccessKey, Account: role[1], RoleARN: role[0], Session: *in.RoleSessionName}
	key := "ASIA" + strings.ToUpper(r.newID(16))
	r.sim.sessions[key] = caller
	return &sts.AssumeRoleOutput{
		AssumedRoleUser: &ststypes.AssumedRoleUser{Arn: new(caller.ARN()), AssumedRoleId: new(key + ":" + caller.Session)},
		Credentials: &ststypes.Credentials{
			AccessKeyId: &key, SecretAccessKey: new("sandbox"), SessionToken: new("sandbox"),
			Expiration: new(r.now.Add(time.Duration(cmp.Or(val(in.DurationSeconds), 3600)) * time.Second)),
		},
	}, nil
}
