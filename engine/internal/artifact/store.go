package artifact

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"strings"
)

// ErrNotFound says that the store answered, and has nothing at the location.
var ErrNotFound = errors.New("not found")

// Store keeps single objects, at S3 and HTTP locations that are complete. No error of it holds a credential.
type Store interface {
	// Open returns the object's content, or an error that wraps [ErrNotFound].
	Open(ctx context.Context, at Location) (io.ReadCloser, error)
	// Put stores size bytes, in place of what was there.
	Put(ctx context.Context, at Location, content io.ReaderAt, size int64) error
	// List returns the whole keys, in order, that start with an S3 location's key.
	List(ctx context.Context, prefix Location) ([]string, error)
	// Remove deletes one S3 object. One that is not there is no error.
	Remove(ctx context.Context, at Location) error
}

// Secrets gives the value of a key of a Secret.
type Secrets func(SecretKey) (string, error)

// Variable names the environment variable in which a container gets the value.
func (k SecretKey) Variable() string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(k.Name + "/" + k.Key)) // a hash never fails to write
	return fmt.Sprintf("WFCONFORM_SECRET_%X", hash.Sum64())
}

// Missing is the error for a value that does not exist. It is nil if that is optional.
func (k SecretKey) Missing() error {
	if k.Optional != nil && *k.Optional {
		return nil
	}
	return fmt.Errorf("there is no Secret %s with the key %s", k.Name, k.Key)
}

// SecretsFromEnvironment is the [Secrets] of a container.
func SecretsFromEnvironment(key SecretKey) (string, error) {
	value, ok := os.LookupEnv(key.Variable())
	if !ok {
		return "", key.Missing()
	}
	return strings.TrimSpace(value), nil
}
