package proxy

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"
)

// upstream is the way to the real API server.
type upstream struct {
	url *url.URL
	// An upgrade, such as that of an exec, is possible only in HTTP/1.1.
	plain, upgrading http.RoundTripper
}

func newUpstream(config *rest.Config) (*upstream, error) {
	config = rest.CopyConfig(config)
	// A dialler of its own keeps client-go from sharing the connections, which close ends.
	config.DisableCompression, config.Dial = true, new(net.Dialer).DialContext
	u := &upstream{}
	var err error
	if u.url, _, err = rest.DefaultServerUrlFor(config); err != nil {
		return nil, err
	}
	if u.plain, err = rest.TransportFor(config); err != nil {
		return nil, err
	}
	config.NextProtos = []string{"http/1.1"}
	u.upgrading, err = rest.TransportFor(config)
	return u, err
}

// RoundTrip implements http.RoundTripper.
func (u *upstream) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Header.Get("Upgrade") != "" {
		return u.upgrading.RoundTrip(r)
	}
	return u.plain.RoundTrip(r)
}

func (u *upstream) close() {
	utilnet.CloseIdleConnectionsFor(u.plain)
	utilnet.CloseIdleConnectionsFor(u.upgrading)
}

// send makes a request of the proxy's own, and returns the JSON of a successful answer.
func (u *upstream) send(ctx context.Context, method, path string, query url.Values, contentType string, body []byte) ([]byte, error) {
	address := u.url.JoinPath(path)
	address.RawQuery = query.Encode()
	r, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.Header.Set("Content-Type", contentType)
	r.Header.Set("Accept", jsonType)
	response, err := u.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s %s: %s", method, path, response.Status)
	}
	return io.ReadAll(response.Body)
}

// touch gives an object a new revision, as another writer would.
func (u *upstream) touch(ctx context.Context, path string) error {
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{"wfconform/touched":%q}}}`, time.Now().Format(time.RFC3339Nano))
	_, err := u.send(ctx, http.MethodPatch, path, nil, "application/merge-patch+json", patch)
	return err
}
