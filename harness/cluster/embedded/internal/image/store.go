//go:build linux

// Package image maps image names to local files.
package image

import (
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"sync"

	"github.com/distribution/reference"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
)

// Errors of Store.Find.
var (
	ErrInvalidName = errors.New("invalid image name")
	ErrUnknown     = errors.New("the embedded node has no such image, and reaches no registry")
)

const busyboxRepository = "docker.io/library/busybox"

// Image is what a container starts from. Callers must not change it.
type Image struct {
	// Name is the full reference, with registry and tag.
	Name            string
	Root            container.Root
	Entrypoint, Cmd []string
	Env             map[string]string
	Dir             string
	User            User
}

// Store is the set of images that the node has.
type Store struct {
	shell Image
	named map[string]Image

	workspace string
	mu        sync.Mutex
	// folders are those that Folder has made, by the image's full name.
	folders map[string]string
}

// NewStore checks and prepares the images of a cluster.
func NewStore(config wire.Config) (*Store, error) {
	root, err := shellRoot(config)
	if err != nil {
		return nil, fmt.Errorf("prepare the busybox image: %w", err)
	}
	s := &Store{
		shell: Image{Root: root, Cmd: []string{"sh"}}, named: map[string]Image{},
		workspace: config.Workspace.Dir, folders: map[string]string{},
	}
	for _, name := range config.ShellImages {
		if err := s.add(name, s.shell); err != nil {
			return nil, err
		}
	}
	for _, local := range config.Images {
		image := Image{Entrypoint: local.Entrypoint}
		if local.Root != "" {
			image = unpackedImage(local)
		} else if image.Root, err = filesRoot(local.Files); err != nil {
			return nil, fmt.Errorf("image %q: %w", local.Name, err)
		}
		if err := s.add(local.Name, image); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Store) add(name string, image Image) error {
	parsed, err := parse(name)
	if err == nil {
		s.named[parsed.String()] = image
	}
	return err
}

// Find resolves a name as a pod gives it. With ErrUnknown, the image has its Name.
func (s *Store) Find(name string) (Image, error) {
	parsed, err := parse(name)
	if err != nil {
		return Image{}, err
	}
	image, ok := s.named[parsed.String()]
	if !ok && parsed.Name() == busyboxRepository {
		image, ok = s.shell, true
	}
	image.Name = parsed.String()
	if !ok {
		return image, ErrUnknown
	}
	return image, nil
}

func parse(name string) (reference.Named, error) {
	parsed, err := reference.ParseDockerRef(name)
	if err != nil {
		return nil, fmt.Errorf("%w %q: %w", ErrInvalidName, name, err)
	}
	return parsed, nil
}

func filesRoot(files map[string]string) (container.Root, error) {
	root := container.Root{Dirs: []string{"/tmp"}}
	var dynamic bool
	for target, source := range files {
		if !path.IsAbs(target) {
			return root, fmt.Errorf("path %q is not absolute", target)
		}
		info, err := os.Stat(source)
		if err != nil {
			return root, err
		}
		if !info.Mode().IsRegular() {
			return root, fmt.Errorf("%s is not a regular file", source)
		}
		root.Mounts = append(root.Mounts, container.Mount{Source: source, Target: target})
		dynamic = dynamic || isDynamic(source)
	}
	if dynamic {
		root.Mounts = append(root.Mounts, hostLibraries()...)
	}
	return root, nil
}

func isDynamic(program string) bool {
	file, err := elf.Open(program)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	return slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP })
}
