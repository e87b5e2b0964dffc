package remote

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

func (s *store) get(ctx context.Context, at *artifact.HTTP) (io.ReadCloser, error) {
	request, err := s.request(ctx, http.MethodGet, at)
	if err != nil {
		return nil, err
	}
	return send(request)
}

func (s *store) put(ctx context.Context, at *artifact.HTTP, content io.ReaderAt, size int64) error {
	request, err := s.request(ctx, http.MethodPut, at)
	if err != nil {
		return err
	}
	if size > 0 { // GetBody lets it follow a redirect, as WebHDFS gives.
		request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(content, 0, size)), nil }
		request.Body, request.ContentLength = io.NopCloser(io.NewSectionReader(content, 0, size)), size
	}
	reply, err := send(request)
	if err != nil {
		return err
	}
	return reply.Close()
}

func (s *store) request(ctx context.Context, method string, at *artifact.HTTP) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, method, at.URL, nil)
	if err != nil {
		return nil, err
	}
	request.Header, err = at.Header(func(key artifact.SecretKey) (string, error) {
		values, err := s.read(&key)
		if err != nil {
			return "", err
		}
		return values[0], nil
	})
	return request, err
}

// keepMethod refuses a redirect that makes a GET of an upload, whose success would hide that nothing was stored.
// A 303 says that the upload is done.
func keepMethod(next *http.Request, earlier []*http.Request) error {
	const mostRedirects = 10
	switch last := earlier[len(earlier)-1]; {
	case next.Method != last.Method && next.Response.StatusCode != http.StatusSeeOther:
		return fmt.Errorf("the server answered %d, a redirect that an upload cannot follow", next.Response.StatusCode)
	case len(earlier) >= mostRedirects:
		return fmt.Errorf("stopped after %d redirects", mostRedirects)
	}
	return nil
}

func send(request *http.Request) (io.ReadCloser, error) {
	response, err := (&http.Client{CheckRedirect: keepMethod}).Do(request)
	if err != nil {
		return nil, err
	}
	if err := artifact.CheckStatus(request.Method, response.StatusCode); err != nil {
		_ = response.Body.Close() // only read
		return nil, err
	}
	return response.Body, nil
}
