// Package images gets container images from archives, a container engine or a registry,
// and keeps them in a cache from which they are unpacked or loaded into a node.
package images

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/distribution/reference"

	"github.com/wfconform/wfconform/harness/programs"
)

// Image is an image in the cache.
type Image struct {
	// Folder holds it. Its name is the image's id.
	Folder string
	// Digest is the one that its registry gives it, or else its id.
	Digest string
}

// Store finds images, and caches them. Several stores may share a folder, but each is for one goroutine.
type Store struct {
	// Dir is the cache. It is made when it is needed.
	Dir     string
	Mirrors Mirrors
	// Engines are the clients of the container engines to ask, such as docker.
	Engines []string
	// Say receives progress, a sentence at a time. Default: none.
	Say func(string)

	// known are the images found so far, by their full names.
	known map[string]Image
}

// DefaultDir is the cache in the user's cache folder.
func DefaultDir() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "wfconform", "images"), err
}

func (s *Store) say(format string, args ...any) {
	if s.Say != nil {
		s.Say(fmt.Sprintf(format, args...))
	}
}

// FullName spells an image's name as a kubelet does: "busybox" is "docker.io/library/busybox:latest".
func FullName(name string) (string, error) {
	parsed, err := reference.ParseDockerRef(name)
	if err != nil {
		return "", fmt.Errorf("%q is not the name of an image: %w", name, err)
	}
	return parsed.String(), nil
}

// Get finds an image in the archives that were added, then in a container engine, then in its registry.
// An image that has a mirror is taken from there, whatever an engine holds.
func (s *Store) Get(ctx context.Context, name string) (Image, error) {
	name, err := FullName(name)
	if err != nil {
		return Image{}, err
	}
	if image, isKnown := s.known[name]; isKnown {
		return image, nil
	}
	var image Image
	if client := s.engineWith(ctx, name); client != "" {
		image, err = s.FromEngine(ctx, client, name)
	} else {
		image, err = s.pull(ctx, name)
	}
	if err != nil {
		return Image{}, fmt.Errorf("get the image %s: %w", name, err)
	}
	s.remember(name, image)
	return image, nil
}

func (s *Store) remember(name string, image Image) {
	if s.known == nil {
		s.known = map[string]Image{}
	}
	s.known[name] = image
}

func (s *Store) engineWith(ctx context.Context, name string) string {
	if _, isMirrored := s.Mirrors.Image(name); isMirrored {
		return ""
	}
	// An engine that is stopped or stuck has no image for us.
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	for _, client := range s.Engines {
		if run(ctx, client, "image", "inspect", "--format", "{{.Id}}", name) == nil {
			return client
		}
	}
	return ""
}

// FromEngine caches an image that a container engine has under a full name.
func (s *Store) FromEngine(ctx context.Context, client, name string) (Image, error) {
	s.say("taking the image %s from %s", name, client)
	scratch, err := s.scratch()
	if err != nil {
		return Image{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	archive := filepath.Join(scratch, "image.tar")
	if err := run(ctx, client, "save", "--output", archive, name); err != nil {
		return Image{}, err
	}
	_, err = s.AddArchive(ctx, archive, name)
	return s.known[name], err
}

func run(ctx context.Context, client string, args ...string) error {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, client, args...)
	command.Stderr, command.WaitDelay = &stderr, time.Second
	if err := programs.Run(command); err != nil {
		return fmt.Errorf("%s %s: %w: %s", client, args[0], err, strings.Join(programs.LastLines(stderr.Bytes()), "\n"))
	}
	return nil
}

// limited reads until ctx ends, and fails once more than the limit has come through.
type limited struct {
	ctx  context.Context
	from io.Reader
	left *int64
}

func (l limited) Read(data []byte) (int, error) {
	n, err := l.from.Read(data)
	if *l.left -= int64(n); *l.left < 0 {
		return n, errTooLarge
	}
	if l.ctx.Err() != nil {
		return n, context.Cause(l.ctx)
	}
	return n, err
}

func writeFile(path string, from io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, from)
	return errors.Join(err, file.Close())
}
