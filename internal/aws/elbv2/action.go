package elbv2

import "github.com/moorline/moorline/internal/stack"

// Action is all that a rule or a listener does with a request: at most one of
// Cognito, OIDC and JWT, and then exactly one of Forward, Redirect and Fixed.
type Action struct {
	Cognito *Cognito
	OIDC    *OIDC
	JWT     *JWT

	Forward  *Forward
	Redirect *Redirect
	Fixed    *FixedResponse
}

// Forward shares traffic among target groups.
type Forward struct {
	Targets stack.Set[ForwardTarget]
	// Sticky keeps a client on one target group, on an ALB for StickySeconds,
	// which is otherwise 0.
	Sticky        bool
	StickySeconds int32
}

// ForwardTarget is a target group and its share.
type ForwardTarget struct {
	TargetGroup stack.Ref
	// Weight is nil for a lone target group.
	Weight *int32
}

// Redirect answers with a new location. A part that is empty, or a nil Query,
// stays as it is in the request, and is never spelt as AWS's placeholder.
type Redirect struct {
	Protocol string
	Host     string
	Port     string
	Path     string
	Query    *string
	// StatusCode is HTTP_301 or HTTP_302.
	StatusCode string
}

// FixedResponse answers without a backend.
type FixedResponse struct {
	StatusCode  string
	ContentType string
	Body        string
}

// Session is what the two ways of signing in have in common.
type Session struct {
	// OnUnauthenticated is authenticate, allow or deny.
	OnUnauthenticated string
	Scope             string
	Cookie            string
	TimeoutSeconds    int32
	ExtraParams       map[string]string
}

// Cognito signs users in through a user pool.
type Cognito struct {
	Session
	UserPoolARN string
	ClientID    string
	Domain      string
}

// OIDC signs users in through an OpenID Connect provider. The client's secret is
// a field of the rule or listener.
type OIDC struct {
	Session
	Issuer                string
	AuthorizationEndpoint string
	TokenEndpoint         string
	UserInfoEndpoint      string
	ClientID              string
}

// JWT lets through only requests with a valid token.
type JWT struct {
	JWKSEndpoint string
	Issuer       string
	Claims       stack.Set[Claim]
}

// Claim is a claim that a token must carry.
type Claim struct {
	Format string
	Name   string
	Values stack.Set[string]
}
