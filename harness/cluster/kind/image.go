package kind

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/distribution/reference"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/images"
)

const searchPath = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

// checkImage finds an image's faults before a cluster is created for it.
func checkImage(image cluster.Image) error {
	parsed, err := reference.ParseDockerRef(image.Name)
	if err != nil {
		return err
	}
	if _, pinned := parsed.(reference.Digested); pinned && image.Cached == "" {
		return errors.New("an image made of local files cannot be named by a digest")
	}
	for inside, source := range image.Files {
		if !path.IsAbs(inside) || path.Clean(inside) != inside || inside == "/" {
			return fmt.Errorf("%q is not a plain absolute path of a file", inside)
		}
		for parent := path.Dir(inside); parent != "/"; parent = path.Dir(parent) {
			if _, isFile := image.Files[parent]; isFile {
				return fmt.Errorf("%s is both a file and the folder of %s", parent, inside)
			}
		}
		if err := checkSource(source); err != nil {
			return err
		}
	}
	return nil
}

func checkSource(source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", source)
	}
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	magic, err := io.ReadAll(io.LimitReader(file, 4))
	if err != nil {
		return err
	}
	const machO, windows = "\xcf\xfa\xed\xfe", "MZ\x90\x00"
	if string(magic) == machO || string(magic) == windows {
		return fmt.Errorf("%s is not a Linux program, so a node cannot run it: build it with GOOS=linux", source)
	}
	return nil
}

// saveImage writes an image that checkImage accepts to a file, in the format of "docker save".
// The same files give the same image, so a reused cluster stores it once.
func saveImage(archive string, image cluster.Image, architecture string) error {
	parsed, err := reference.ParseDockerRef(image.Name)
	if err != nil {
		return err
	}
	if image.Cached != "" {
		return images.Save(archive, image.Cached, parsed.String())
	}
	// name.NewTag would refuse some names that a kubelet takes.
	tag := name.Registry{}.Repo(parsed.Name()).Tag(parsed.(reference.Tagged).Tag())
	layer, err := layerOf(image.Files)
	if err != nil {
		return err
	}
	base, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		Architecture: architecture, OS: "linux", RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{Env: []string{searchPath}, Entrypoint: image.Entrypoint},
	})
	if err != nil {
		return err
	}
	built, err := mutate.AppendLayers(base, layer)
	if err != nil {
		return err
	}
	return tarball.WriteToFile(archive, tag, built)
}

// layerOf holds the files, their folders and /tmp, all usable by any user. It goes no further than a node, so it is not compressed.
func layerOf(files map[string]string) (v1.Layer, error) {
	modes := map[string]int64{}
	for inside := range files {
		for ; inside != "/"; inside = path.Dir(inside) {
			modes[inside] = 0o755
		}
	}
	modes["/tmp"] = 0o1777
	var layer bytes.Buffer
	out := tar.NewWriter(&layer)
	var errs []error
	for _, inside := range slices.Sorted(maps.Keys(modes)) {
		source, isFile := files[inside]
		if !isFile {
			errs = append(errs, out.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: inside[1:] + "/", Mode: modes[inside]}))
			continue
		}
		content, readErr := os.ReadFile(source)
		errs = append(errs, readErr, out.WriteHeader(&tar.Header{Name: inside[1:], Mode: modes[inside], Size: int64(len(content))}))
		_, writeErr := out.Write(content)
		errs = append(errs, writeErr)
	}
	errs = append(errs, out.Close())
	return static.NewLayer(layer.Bytes(), types.DockerUncompressedLayer), errors.Join(errs...)
}
