package images

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/partial"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// archived is an image of an archive. Its name is full, or empty.
type archived struct {
	name string
	open func() (v1.Image, error)
}

// AddArchive caches the images of a file of "docker save" or of an OCI layout, and returns the names under which Get
// now finds them. Given a name, it takes only the image of that name, or else the only one that there is.
func (s *Store) AddArchive(ctx context.Context, path, only string) (names []string, err error) {
	scratch, err := s.scratch()
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	found, err := readArchive(ctx, path, scratch)
	if err == nil {
		found, err = choose(found, only)
	}
	if err != nil {
		return nil, fmt.Errorf("read the archive %s: %w", path, err)
	}
	for _, entry := range found {
		var cached Image
		image, err := entry.open()
		if err == nil {
			cached, err = s.put(ctx, image)
		}
		if err != nil {
			return nil, fmt.Errorf("read the image %s in %s: %w", entry.name, path, err)
		}
		s.remember(entry.name, cached)
		names = append(names, entry.name)
	}
	return names, nil
}

func choose(found []archived, only string) ([]archived, error) {
	if only == "" {
		if found = slices.DeleteFunc(found, func(a archived) bool { return a.name == "" }); len(found) == 0 {
			return nil, errors.New("it holds no image with a name: give `name` beside `archive`")
		}
		return found, nil
	}
	only, err := FullName(only)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range found {
		if entry.name == only || len(found) == 1 {
			return []archived{{only, entry.open}}, nil
		}
		names = append(names, entry.name)
	}
	return nil, fmt.Errorf("it has no image %s, but %q", only, names)
}

// readArchive prefers Docker's own list of images. From Docker's containerd store the OCI index
// beside it names every platform, though the archive has the layers of only one.
func readArchive(ctx context.Context, path, scratch string) ([]archived, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if info.IsDir() {
		return readLayout(path)
	}
	path, err := uncompressed(ctx, path, filepath.Join(scratch, "archive.tar"))
	if err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return os.Open(path) }
	if manifest, err := tarball.LoadManifest(open); err == nil {
		return readDocker(manifest, open), nil
	}
	folder := filepath.Join(scratch, "layout")
	if err := newTree(folder).extract(ctx, path); errors.Is(err, errTooLarge) {
		return nil, err
	} else if err != nil || !use(filepath.Join(folder, "index.json")) {
		return nil, errors.Join(errors.New("it is neither a whole file of `docker save` nor an OCI layout"), err)
	}
	return readLayout(folder)
}

// uncompressed returns the path of the file, or that of a copy if it is compressed with gzip.
func uncompressed(ctx context.Context, path, copyPath string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	if content, err := gzip.NewReader(bufio.NewReader(file)); err == nil {
		return copyPath, writeFile(copyPath, limited{ctx, content, new(maxBytes)})
	}
	return path, nil
}

func readDocker(manifest tarball.Manifest, open tarball.Opener) (found []archived) {
	for _, entry := range manifest {
		if len(entry.RepoTags) == 0 {
			found = append(found, archived{open: func() (v1.Image, error) { return tarball.Image(open, nil) }})
		}
		for _, text := range entry.RepoTags {
			full, _ := FullName(text)
			found = append(found, archived{full, func() (v1.Image, error) {
				if len(manifest) == 1 {
					return tarball.Image(open, nil) // NewTag refuses some names that a kubelet takes.
				}
				tag, err := name.NewTag(text)
				if err != nil {
					return nil, err
				}
				return tarball.Image(open, &tag)
			}})
		}
	}
	return found
}

func readLayout(folder string) (found []archived, err error) {
	index, err := layout.ImageIndexFromPath(folder)
	if err != nil {
		return nil, err
	}
	manifest, err := index.IndexManifest()
	if err != nil {
		return nil, err
	}
	for _, entry := range manifest.Manifests {
		text := cmp.Or(entry.Annotations["io.containerd.image.name"], entry.Annotations["org.opencontainers.image.ref.name"])
		var full string
		if strings.ContainsAny(text, ":/") { // Otherwise it is a tag alone.
			full, _ = FullName(text)
		}
		found = append(found, archived{full, func() (v1.Image, error) { return imageFor(index, entry) }})
	}
	return found, nil
}

// imageFor is an index's entry, or the image for this machine if that is an index too.
func imageFor(index v1.ImageIndex, entry v1.Descriptor) (v1.Image, error) {
	if !entry.MediaType.IsIndex() {
		return index.Image(entry.Digest)
	}
	inner, err := index.ImageIndex(entry.Digest)
	if err != nil {
		return nil, err
	}
	matches, err := partial.FindImages(inner, func(d v1.Descriptor) bool { return d.Platform == nil || d.Platform.Satisfies(platform) })
	if err != nil || len(matches) == 0 {
		return nil, errors.Join(fmt.Errorf("it has no build for %s", platform), err)
	}
	return matches[0], nil
}
