//go:build linux

package controlplane

import (
	"net/http"
	"net/http/httptest"
)

// direct hands the requests of this process's own clients to the API server's handler. They are most of
// its requests, and TLS and HTTP/2 would add a fifth to the cost of each.
type direct struct {
	handler http.Handler
	// token stands in for the client's certificate.
	token string
	// network serves watches, whose answers never end.
	network http.RoundTripper
}

func (d direct) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Query().Has("watch") {
		return d.network.RoundTrip(request)
	}
	received := request.Clone(request.Context())
	received.RequestURI, received.RemoteAddr = request.URL.RequestURI(), "127.0.0.1:0"
	received.Header.Set("Authorization", "Bearer "+d.token)
	if received.Body == nil {
		received.Body = http.NoBody
	}
	defer func() { _ = received.Body.Close() }()
	answer := httptest.NewRecorder()
	d.handler.ServeHTTP(answer, received)
	response := answer.Result()
	response.Request = request
	return response, nil
}
