//go:build linux

package controlplane

import (
	"net/http"
	"sync"

	"k8s.io/apiserver/pkg/authentication/authenticator"
	"k8s.io/apiserver/pkg/endpoints/filters"
	"k8s.io/apiserver/pkg/endpoints/filters/impersonation"
	"k8s.io/apiserver/pkg/server"
	serverfilters "k8s.io/apiserver/pkg/server/filters"
)

// handlerChain is the API server's own chain, less what only measures, logs, throttles or shuts down.
// Each request is still authenticated and authorised, and has its deadline.
func handlerChain(handler http.Handler, c *server.Config) http.Handler {
	handler = filters.WithAuthorization(handler, c.Authorization.Authorizer, c.Serializer)
	handler = impersonation.WithConstrainedImpersonation(handler, c.Authorization.Authorizer, c.Serializer)
	handler = filters.WithAuthentication(handler, &knownCertificates{next: c.Authentication.Authenticator},
		filters.Unauthorized(c.Serializer), c.Authentication.APIAudiences, c.Authentication.RequestHeaderConfig)
	handler = filters.WithWarningRecorder(handler)
	handler = filters.WithRequestDeadline(handler, c.AuditBackend, c.AuditPolicyRuleEvaluator, c.LongRunningFunc, c.Serializer, c.RequestTimeout)
	handler = filters.WithCacheControl(handler)
	handler = filters.WithRequestInfo(handler, c.RequestInfoResolver)
	handler = filters.WithRequestReceivedTimestamp(handler)
	handler = serverfilters.WithPanicRecovery(handler, c.RequestInfoResolver)
	return filters.WithAuditInit(handler)
}

// knownCertificates checks the signature of a client's certificate once, not for each request. None expires while the cluster
// lasts, and the handshake has shown that the client holds the key.
type knownCertificates struct {
	next authenticator.Request
	// users maps a certificate's bytes to its *authenticator.Response.
	users sync.Map
}

func (k *knownCertificates) AuthenticateRequest(request *http.Request) (*authenticator.Response, bool, error) {
	// With a token, it may be the token that is accepted.
	if request.TLS == nil || len(request.TLS.PeerCertificates) == 0 || request.Header.Get("Authorization") != "" || request.Header.Get("Upgrade") != "" {
		return k.next.AuthenticateRequest(request)
	}
	certificate := string(request.TLS.PeerCertificates[0].Raw)
	if known, isKnown := k.users.Load(certificate); isKnown {
		return known.(*authenticator.Response), true, nil
	}
	response, accepted, err := k.next.AuthenticateRequest(request)
	if accepted && err == nil {
		k.users.Store(certificate, response)
	}
	return response, accepted, err
}
