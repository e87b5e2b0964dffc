package images

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// Limits on one image or archive, unpacked. Tests lower them.
var (
	maxBytes   int64 = 4 << 30
	maxEntries       = 500_000
)

var errTooLarge = errors.New("it is larger than the limit of 4 GiB")

const (
	// keptFor is how long an entry outlasts its last use.
	keptFor = 30 * 24 * time.Hour
	// scratchPrefix starts the name of what is being written. One that a killed run left is removed after a day.
	scratchPrefix = "scratch-"

	configFile = "config.json"
)

func layerFile(id v1.Hash) string { return id.Hex + ".tar" }

func (s *Store) scratch() (string, error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return "", fmt.Errorf("make the cache of images: %w", err)
	}
	return os.MkdirTemp(s.Dir, scratchPrefix)
}

// use reports whether the cache has an entry, and keeps that from being pruned.
func use(path string) bool {
	now := time.Now()
	_ = os.Chtimes(path, now, now) // A read-only cache is never pruned.
	_, err := os.Stat(path)
	return err == nil
}

// publish moves a whole folder into place. Another run may have put the same there first.
func publish(scratch, folder string) error {
	if err := os.Rename(scratch, folder); err != nil && !use(folder) {
		return err
	}
	return nil
}

// put caches an image's configuration and its layers, uncompressed. Each layer is checked
// against the configuration, so a folder's name is a digest of all that it holds.
func (s *Store) put(ctx context.Context, image v1.Image) (Image, error) {
	raw, err := image.RawConfigFile()
	if err != nil {
		return Image{}, err
	}
	id := fmt.Sprintf("%x", sha256.Sum256(raw))
	cached := Image{Folder: filepath.Join(s.Dir, id), Digest: "sha256:" + id}
	if use(cached.Folder) {
		return cached, nil
	}
	config, err := v1.ParseConfigFile(bytes.NewReader(raw))
	if err != nil {
		return Image{}, fmt.Errorf("read its configuration: %w", err)
	} else if config.OS != "linux" {
		return Image{}, fmt.Errorf("it is not for Linux, but for %q", config.OS)
	}
	scratch, err := s.scratch()
	if err != nil {
		return Image{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	s.prune()
	if err := writeLayers(ctx, scratch, image, config.RootFS.DiffIDs); err != nil {
		return Image{}, err
	}
	if err := writeFile(filepath.Join(scratch, configFile), bytes.NewReader(raw)); err != nil {
		return Image{}, err
	}
	return cached, publish(scratch, cached.Folder)
}

func writeLayers(ctx context.Context, dir string, image v1.Image, ids []v1.Hash) error {
	layers, err := image.Layers()
	if err != nil {
		return err
	} else if len(layers) != len(ids) {
		return fmt.Errorf("it has %d layers, and its configuration names %d", len(layers), len(ids))
	}
	left := maxBytes
	for i, layer := range layers {
		file := filepath.Join(dir, layerFile(ids[i]))
		if use(file) {
			continue // An image may have the same layer twice.
		}
		content, err := layer.Uncompressed()
		if err != nil {
			return fmt.Errorf("layer %d: %w", i+1, err)
		}
		hash := sha256.New()
		if err := errors.Join(writeFile(file, io.TeeReader(limited{ctx, content, &left}, hash)), content.Close()); err != nil {
			return fmt.Errorf("layer %d: %w", i+1, err)
		}
		if fmt.Sprintf("sha256:%x", hash.Sum(nil)) != ids[i].String() {
			return fmt.Errorf("layer %d is damaged: its digest is not %s", i+1, ids[i])
		}
	}
	return nil
}

// prune removes what no run has used for long. What it cannot remove waits for the next time.
func (s *Store) prune() {
	entries, _ := os.ReadDir(s.Dir)
	for _, entry := range entries {
		limit := keptFor
		if strings.HasPrefix(entry.Name(), scratchPrefix) {
			limit = 24 * time.Hour
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > limit {
			// It leaves its name first, so that nobody finds half of it.
			doomed := filepath.Join(s.Dir, scratchPrefix+"old-"+entry.Name())
			if os.Rename(filepath.Join(s.Dir, entry.Name()), doomed) == nil {
				_ = os.RemoveAll(doomed)
			}
		}
	}
}

// Config reads the configuration of a cached image.
func Config(folder string) (*v1.ConfigFile, error) {
	raw, err := os.ReadFile(filepath.Join(folder, configFile))
	if err != nil {
		return nil, damaged(folder, err)
	}
	config, err := v1.ParseConfigFile(bytes.NewReader(raw))
	return config, damaged(folder, err)
}

func damaged(folder string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the cached image is damaged, so remove %s: %w", folder, err)
}
