package target

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/wfconform/wfconform/harness/programs"
)

// LocalImages returns the images with their names and files resolved. A later one replaces its namesake.
func (t *Target) LocalImages() ([]programs.Image, error) {
	var images []programs.Image
	for _, image := range slices.Backward(t.Images) {
		resolved := programs.Image{Name: t.variables.fill(image.Name), Files: map[string]string{}, Entrypoint: image.Entrypoint}
		if slices.ContainsFunc(images, func(other programs.Image) bool { return other.Name == resolved.Name }) {
			continue
		}
		for inside, path := range image.Files {
			file, err := t.file(path, nil)
			if err != nil {
				return nil, err
			}
			if _, err := os.Stat(file); err != nil {
				return nil, fmt.Errorf("the target %s needs a file that is missing: %w", t.Name, err)
			}
			resolved.Files[inside] = file
		}
		images = append(images, resolved)
	}
	return images, nil
}

// imageTag changes with the images' files, so that a reused cluster never runs a stale build.
func (t *Target) imageTag() string {
	hash := sha256.New()
	for _, image := range t.Images {
		for _, inside := range slices.Sorted(maps.Keys(image.Files)) {
			if info, err := os.Stat(t.variables.fill(image.Files[inside])); err == nil {
				_, _ = fmt.Fprintln(hash, inside, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}
