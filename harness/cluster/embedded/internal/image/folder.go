//go:build linux

package image

import (
	"fmt"
	"os"
)

// Folder is a read-only folder with the image's content, for a volume. All pods share it, and nothing is copied.
func (s *Store) Folder(name string) (string, error) {
	image, err := s.Find(name)
	if err != nil {
		return "", err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if dir, ok := s.folders[image.Name]; ok {
		return dir, nil
	}
	dir, err := os.MkdirTemp(s.workspace, "image-")
	if err == nil {
		err = os.Chmod(dir, 0o755)
	}
	if err == nil {
		err = image.Root.Export(dir)
	}
	if err != nil {
		return "", fmt.Errorf("unpack image %q: %w", name, err)
	}
	s.folders[image.Name] = dir
	return dir, nil
}
