package images

import (
	"archive/tar"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// Save writes a cached image to a file as "docker save" would, for one platform and under a full name.
// The library's writer would first compress each layer, which takes longer than all the rest.
func Save(path, folder, fullName string) (err error) {
	config, err := Config(folder)
	if err != nil {
		return err
	}
	entry := tarball.Descriptor{Config: configFile, RepoTags: []string{fullName}}
	for _, id := range config.RootFS.DiffIDs {
		entry.Layers = append(entry.Layers, layerFile(id))
	}
	manifest, err := json.Marshal(tarball.Manifest{entry})
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := tar.NewWriter(file)
	defer func() { err = errors.Join(err, out.Close(), file.Close()) }()
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(entry.Layers, configFile)))) {
		if err := addFile(out, folder, name); err != nil {
			return err
		}
	}
	if err := out.WriteHeader(&tar.Header{Name: "manifest.json", Mode: 0o644, Size: int64(len(manifest))}); err != nil {
		return err
	}
	_, err = out.Write(manifest)
	return err
}

func addFile(out *tar.Writer, folder, name string) error {
	file, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		return damaged(folder, err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err == nil {
		err = out.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: info.Size()})
	}
	if err == nil {
		_, err = io.Copy(out, file)
	}
	return err
}
