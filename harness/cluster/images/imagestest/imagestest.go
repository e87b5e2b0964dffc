// Package imagestest makes images, and a registry on loopback, for tests.
package imagestest

import (
	"archive/tar"
	"bytes"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// Must stops a test that cannot make what it needs.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Tar makes an archive of entries such as "folder/", "file=content", "symlink->target" and "hardlink=>target".
func Tar(entries ...string) []byte {
	var archive bytes.Buffer
	out := tar.NewWriter(&archive)
	for _, entry := range entries {
		header, content := &tar.Header{Typeflag: tar.TypeDir, Name: entry, Mode: 0o555}, ""
		if name, rest, has := strings.Cut(entry, "="); has && strings.HasPrefix(rest, ">") {
			header.Typeflag, header.Name, header.Linkname = tar.TypeLink, name, rest[1:]
		} else if has {
			header.Typeflag, header.Name, header.Size, header.Mode, content = tar.TypeReg, name, int64(len(rest)), 0o4755, rest
		} else if name, target, has := strings.Cut(entry, "->"); has {
			header.Typeflag, header.Name, header.Linkname = tar.TypeSymlink, name, target
		}
		Must(0, out.WriteHeader(header))
		Must(io.WriteString(out, content))
	}
	Must(0, out.Close())
	return archive.Bytes()
}

// Image makes one for this machine, of layers from Tar.
func Image(config v1.Config, layers ...[]byte) v1.Image {
	image := Must(mutate.ConfigFile(empty.Image, &v1.ConfigFile{OS: "linux", Architecture: runtime.GOARCH, Config: config, RootFS: v1.RootFS{Type: "layers"}}))
	for _, layer := range layers {
		image = Must(mutate.AppendLayers(image, static.NewLayer(layer, types.DockerUncompressedLayer)))
	}
	return image
}

// With makes an image of one layer.
func With(entries ...string) v1.Image { return Image(v1.Config{}, Tar(entries...)) }

// Archive writes images by their names, as "docker save" does.
func Archive(t testing.TB, images map[string]v1.Image) string {
	tagged, path := map[name.Tag]v1.Image{}, filepath.Join(t.TempDir(), "images.tar")
	for tag, image := range images {
		tagged[Must(name.NewTag(tag))] = image
	}
	Must(0, tarball.MultiWriteToFile(path, tagged))
	return path
}

// Registry is one that lasts as long as a test.
type Registry struct {
	*httptest.Server
	// Downloads counts the blobs that it was asked for.
	Downloads atomic.Int64
}

// NewRegistry starts an empty registry. It also serves files, by their paths.
func NewRegistry(t testing.TB, files map[string]string) *Registry {
	r, handler := &Registry{}, registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if text, isFile := files[request.URL.Path]; isFile {
			_, _ = io.WriteString(w, text)
			return
		}
		if request.Method == http.MethodGet && strings.Contains(request.URL.Path, "/blobs/") {
			r.Downloads.Add(1)
		}
		handler.ServeHTTP(w, request)
	}))
	t.Cleanup(r.Close)
	return r
}

// Push publishes an image or an index under a name such as "team/tool:1", and returns its digest.
func (r *Registry) Push(path string, image interface {
	remote.Taggable
	Digest() (v1.Hash, error)
}) string {
	Must(0, remote.Push(Must(name.ParseReference(r.Listener.Addr().String()+"/"+path)), image))
	return Must(image.Digest()).String()
}
