package iampolicy

func resources(n Needs) (statements []Statement) {
	for _, service := range []string{"s3", "sqs", "sns", "dynamodb", "ecr", "iam"} {
		statements = append(statements, only(n.Enabled(service), allow(service, service, "*"))...)
	}
	return statements
}
