package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/store"
)

// Client controls a Server.
type Client struct {
	// Place is where pods reach the server, and URL where HTTP does.
	Place store.Place
	URL   string
	HTTP  *http.Client
	Keys  Keys
}

// Open starts a play's session, which lasts until ctx ends. It returns once the plan's objects are there, and see has been told so.
// From then on see is called from another goroutine, and lost at most once, if the store fails.
func (c *Client) Open(ctx context.Context, plan store.Plan, see func(store.News), lost func(error)) error {
	body, err := c.post(ctx, "play", plan)
	if err != nil {
		return err
	}
	stream := json.NewDecoder(body)
	if err := relay(stream, see); err != nil {
		return errors.Join(err, body.Close())
	}
	go func() {
		defer func() { _ = body.Close() }()
		if err := relay(stream, see); ctx.Err() == nil {
			lost(fmt.Errorf("the harness's store failed: %w", err))
		}
	}()
	return nil
}

// relay passes news on until the server is ready, or fails.
func relay(stream *json.Decoder, see func(store.News)) error {
	for {
		var m message
		switch err := stream.Decode(&m); {
		case err != nil:
			return err
		case m.Failure != "":
			return errors.New(m.Failure)
		case m.Ready:
			return nil
		}
		see(m.News)
	}
}

// Order puts a fault in force for a play. A nil fault lifts the one of that name.
func (c *Client) Order(ctx context.Context, token, name string, fault *scenario.StoreFault) error {
	body, err := c.post(ctx, "fault", order{token, name, fault})
	if err != nil {
		return err
	}
	return body.Close()
}

func (c *Client) post(ctx context.Context, path string, content any) (io.ReadCloser, error) {
	encoded, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL+controlPath+path, bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	request.Header.Set(keyHeader, c.Keys.Secret)
	response, err := c.HTTP.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		text, _ := io.ReadAll(io.LimitReader(response.Body, 1024))
		_ = response.Body.Close()
		return nil, fmt.Errorf("the store answered %s: %s", response.Status, bytes.TrimSpace(text))
	}
	return response.Body, nil
}
