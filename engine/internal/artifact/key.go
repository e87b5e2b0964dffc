package artifact

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
)

// InRepository returns the location with what it leaves out taken from a repository, or from an archiveLocation.
// Only an S3 location without an endpoint or a bucket leaves anything out. It keeps its key, and a bucket that it names.
func (l Location) InRepository(repository Location) Location {
	if l.IsComplete() || l.S3 == nil || repository.S3 == nil {
		return l
	}
	s3 := *repository.S3
	s3.Key, s3.Bucket, s3.KeyFormat, s3.KeyPrefix = l.S3.Key, cmp.Or(l.S3.Bucket, s3.Bucket), "", ""
	return Location{S3: &s3}
}

// IsComplete reports whether the location can be reached without a repository.
func (l Location) IsComplete() bool {
	return l.IsSet() && (l.S3 == nil || l.S3.Endpoint != "" && l.S3.Bucket != "")
}

// WithKey returns an S3 location with another key.
func (l Location) WithKey(key string) Location {
	s3 := *l.S3
	s3.Key = key
	return Location{S3: &s3}
}

// Part returns the location of a file or folder inside this one.
func (l Location) Part(subPath string) (Location, error) {
	switch {
	case !isInside(path.Join(".", subPath)):
		return l, fmt.Errorf("subPath '%s' leads out of the artifact", subPath)
	case l.S3 != nil:
		return l.WithKey(path.Join(l.S3.Key, subPath)), nil
	case l.HTTP == nil:
		return l, fmt.Errorf("%s has no subPath", l)
	}
	web := *l.HTTP
	address, err := url.Parse(web.URL)
	if err != nil {
		return l, errors.New("http.url is no URL")
	}
	address.Path, address.RawPath = path.Join(address.Path, subPath), ""
	web.URL = address.String()
	return Location{HTTP: &web}, nil
}

// isInside reports whether a relative path stays in the folder that it starts from.
func isInside(name string) bool {
	name = path.Clean(name)
	return !path.IsAbs(name) && name != ".." && !strings.HasPrefix(name, "../")
}

// Keys lists the files below an S3 folder, without the empty objects that some tools make for folders.
func Keys(ctx context.Context, store Store, folder Location) ([]string, error) {
	keys, err := store.List(ctx, folder.asFolder())
	return slices.DeleteFunc(keys, func(key string) bool { return strings.HasSuffix(key, "/") }), err
}

// asFolder returns the prefix of the keys under an S3 location. It is cleaned, as those are when a folder is saved.
func (l Location) asFolder() Location {
	if key := strings.TrimRight(l.S3.Key, "/"); key != "" {
		return l.WithKey(path.Clean(key) + "/")
	}
	return l.WithKey("")
}

// Delete removes an S3 artifact: the object of its key, and those under it if it is a folder.
// A location with no key is left alone, for it would be the whole bucket.
func Delete(ctx context.Context, store Store, at Location) error {
	if at.S3 == nil || at.asFolder().S3.Key == "" {
		return nil
	}
	keys, err := store.List(ctx, at.asFolder())
	if err != nil {
		return err
	}
	for _, key := range append(keys, at.S3.Key) {
		if err := store.Remove(ctx, at.WithKey(key)); err != nil {
			return err
		}
	}
	return nil
}
