// Package remote is the [artifact.Store] that talks to real S3 and HTTP servers.
//
// It uses the keys that a location names, or none. It never looks for others in the environment, in files or at a metadata service.
package remote

import (
	"context"
	"errors"
	"io"
	"net/url"
	"strings"

	"github.com/minio/minio-go/v7"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

type store struct {
	secrets artifact.Secrets
	// clients are kept by the JSON of their settings, for their connections.
	clients map[string]*minio.Client
	// known are the secret values that have been read.
	known []string
}

// New returns a store, which is not safe for concurrent use.
func New(secrets artifact.Secrets) artifact.Store {
	return &store{secrets: secrets, clients: map[string]*minio.Client{}}
}

var errNotS3 = errors.New("the location is not in S3")

func (s *store) Open(ctx context.Context, at artifact.Location) (content io.ReadCloser, err error) {
	if at.HTTP != nil {
		content, err = s.get(ctx, at.HTTP)
	} else {
		content, err = s.getObject(ctx, at.S3)
		err = classify(err)
	}
	return content, s.harmless(err)
}

func (s *store) Put(ctx context.Context, at artifact.Location, content io.ReaderAt, size int64) error {
	if at.HTTP != nil {
		return s.harmless(s.put(ctx, at.HTTP, content, size))
	}
	return s.harmless(classify(s.putObject(ctx, at.S3, io.NewSectionReader(content, 0, size))))
}

func (s *store) List(ctx context.Context, prefix artifact.Location) ([]string, error) {
	keys, err := s.listObjects(ctx, prefix.S3)
	return keys, s.harmless(classify(err))
}

func (s *store) Remove(ctx context.Context, at artifact.Location) error {
	return s.harmless(classify(s.removeObject(ctx, at.S3)))
}

// read returns the value of each key, which is empty for nil.
func (s *store) read(keys ...*artifact.SecretKey) ([]string, error) {
	values := make([]string, len(keys))
	for i, key := range keys {
		if key == nil || key.Name == "" {
			continue
		}
		value, err := s.secrets(*key)
		if err != nil {
			return nil, err
		}
		if values[i] = value; value != "" {
			s.known = append(s.known, value)
		}
	}
	return values, nil
}

// harmless rids an error of the request's URL, whose query may be a credential, and of any secret that a server has echoed.
func (s *store) harmless(err error) error {
	if err == nil || errors.Is(err, artifact.ErrNotFound) {
		return err
	}
	_, passing := errors.AsType[artifact.PassingError](err)
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	text := err.Error()
	for _, secret := range s.known {
		text = strings.ReplaceAll(text, secret, "[hidden]")
	}
	if err = errors.New(text); passing {
		return artifact.PassingError{Err: err}
	}
	return err
}
