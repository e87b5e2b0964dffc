package remote

import (
	"context"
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

func send(request *http.Request) (io.ReadCloser, error) {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if err := artifact.CheckStatus(request.Method, response.StatusCode); err != nil {
		_ = response.Body.Close() // only read
		return nil, err
	}
	return response.Body, nil
}
