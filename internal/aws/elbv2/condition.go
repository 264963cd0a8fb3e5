package elbv2

import "github.com/moorline/moorline/internal/stack"

// The parts of a request that a Condition can test.
const (
	FieldHost     = "host-header"
	FieldPath     = "path-pattern"
	FieldHeader   = "http-header"
	FieldMethod   = "http-request-method"
	FieldQuery    = "query-string"
	FieldSourceIP = "source-ip"
)

// Condition holds when any of its alternatives does. It has either Values,
// Regexes or, for FieldQuery, Query.
type Condition struct {
	Field string
	// Header is the header's name, for FieldHeader.
	Header  string
	Values  stack.Set[string]
	Regexes stack.Set[string]
	Query   stack.Set[QueryPair]
}

// QueryPair matches a query parameter. An empty Key matches any.
type QueryPair struct {
	Key   string
	Value string
}

// Transform rewrites a request before it is forwarded.
type Transform struct {
	// Type is host-header-rewrite or url-rewrite.
	Type     string
	Rewrites []Rewrite
}

// Rewrite replaces what a regular expression matches.
type Rewrite struct {
	Regex   string
	Replace string
}
