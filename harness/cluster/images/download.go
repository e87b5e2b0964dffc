package images

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
)

// Download returns the path of a cached file of manifests. What an address holds must never change, as it is asked only once.
func (s *Store) Download(ctx context.Context, address string) (string, error) {
	address = s.Mirrors.URL(address)
	file := s.entryFor("file", address)
	if use(file) {
		return file, nil
	}
	var text []byte
	shown := format.WithoutCredentials(address)
	err := s.ask(ctx, address, func(body io.ReadCloser) (err error) {
		text, err = format.ReadText(shown, body)
		return err
	})
	if err != nil {
		return "", err
	}
	// A proxy's page must not stay in the cache.
	if documents, err := format.Parse(shown, text); err != nil || len(documents) == 0 || documents[0].Kind() == "" {
		return "", errors.Join(fmt.Errorf("%s holds no manifests", shown), err)
	}
	return file, s.record(file, strings.NewReader(string(text)))
}

// Save downloads a small file, such as a chart, past the cache.
func (s *Store) Save(ctx context.Context, address, path string) error {
	const mostBytes = 100 << 20
	return s.ask(ctx, s.Mirrors.URL(address), func(body io.ReadCloser) error { return writeFile(path, http.MaxBytesReader(nil, body, mostBytes)) })
}

func (s *Store) ask(ctx context.Context, address string, read func(io.ReadCloser) error) error {
	ctx, cancel := context.WithTimeout(ctx, transferLimit)
	defer cancel()
	shown := format.WithoutCredentials(address)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		// The cause may quote a part of the password.
		return fmt.Errorf("%s is no valid address; a password in one must be URL-encoded", shown)
	}
	s.say("downloading %s", shown)
	response, err := (&http.Client{Transport: newTransport()}).Do(request)
	if failed := new(url.Error); errors.As(err, &failed) {
		failed.URL = format.WithoutCredentials(failed.URL)
	}
	if err != nil {
		return fmt.Errorf("the server does not answer, and %s can name a mirror: %w", MirrorVariable, err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("download %s: %s", shown, response.Status)
	}
	return read(response.Body)
}

// record writes a file of the cache whole, or not at all.
func (s *Store) record(path string, content io.Reader) error {
	scratch, err := s.scratch()
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	file := filepath.Join(scratch, "file")
	if err := writeFile(file, content); err != nil {
		return err
	}
	return os.Rename(file, path)
}
