package kind

import (
	"archive/tar"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/wfconform/wfconform/harness/cluster"
)

const (
	layerFile  = "layer.tar"
	configFile = "config.json"
	searchPath = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
)

type archiveManifest struct {
	Config   string
	RepoTags []string
	Layers   []string
}

type imageConfig struct {
	Architecture string `json:"architecture"`
	OS           string `json:"os"`
	Config       struct {
		Env        []string
		Entrypoint []string `json:",omitempty"`
	} `json:"config"`
	RootFS struct {
		Type    string   `json:"type"`
		DiffIDs []string `json:"diff_ids"`
	} `json:"rootfs"`
}

// saveImage writes a one-layer image to target in the format of "docker save".
// The same files give the same image, so a reused cluster stores it once.
func saveImage(target string, image cluster.Image, architecture string) error {
	name, err := fullName(image.Name)
	if err != nil {
		return err
	}
	layer := target + ".layer"
	defer func() { _ = os.Remove(layer) }()
	digest, err := saveTar(layer, func(out *tar.Writer) error { return addFiles(out, image.Files) })
	if err != nil {
		return err
	}
	config := imageConfig{Architecture: architecture, OS: "linux"}
	config.Config.Env, config.Config.Entrypoint = []string{searchPath}, image.Entrypoint
	config.RootFS.Type, config.RootFS.DiffIDs = "layers", []string{digest}
	manifest := []archiveManifest{{Config: configFile, RepoTags: []string{name}, Layers: []string{layerFile}}}
	_, err = saveTar(target, func(out *tar.Writer) error {
		return errors.Join(addFile(out, layerFile, layer), addJSON(out, configFile, config), addJSON(out, "manifest.json", manifest))
	})
	return err
}

// saveTar writes what fill adds to a tar file, and returns the file's digest.
func saveTar(target string, fill func(*tar.Writer) error) (string, error) {
	file, err := os.Create(target)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	out := tar.NewWriter(io.MultiWriter(file, hash))
	if err := errors.Join(fill(out), out.Close(), file.Close()); err != nil {
		return "", err
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil)), nil
}

// addFiles adds the files, their folders and /tmp, all usable by any user.
func addFiles(out *tar.Writer, files map[string]string) error {
	folders := map[string]int64{}
	for inside := range files {
		for parent := path.Dir(inside); parent != "/"; parent = path.Dir(parent) {
			folders[parent] = 0o755
		}
	}
	folders["/tmp"] = 0o1777
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		if err := out.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: folder[1:] + "/", Mode: folders[folder]}); err != nil {
			return err
		}
	}
	for _, inside := range slices.Sorted(maps.Keys(files)) {
		if err := addFile(out, inside[1:], files[inside]); err != nil {
			return err
		}
	}
	return nil
}

func addFile(out *tar.Writer, name, source string) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := out.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: info.Size()}); err != nil {
		return err
	}
	_, err = io.Copy(out, file)
	return err
}

func addJSON[T imageConfig | []archiveManifest](out *tar.Writer, name string, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := out.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(text))}); err != nil {
		return err
	}
	_, err = out.Write(text)
	return err
}
