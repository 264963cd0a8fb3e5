package client

import (
	"context"
	"strings"
)

// Endpoints maps services, by SDK id or IAM prefix, to URLs. Put first among an
// aws.Config's ConfigSources, it does what AWS_ENDPOINT_URL_<SERVICE> does.
type Endpoints map[string]string

// GetServiceBaseEndpoint is called by the SDK.
func (e Endpoints) GetServiceBaseEndpoint(_ context.Context, sdkID string) (url string, found bool, err error) {
	for service, url := range e {
		if servicePrefix(strings.TrimSpace(service)) == servicePrefix(sdkID) {
			return strings.TrimSpace(url), true, nil
		}
	}
	return "", false, nil
}
