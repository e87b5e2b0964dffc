// Package supply gets what a target names and this machine lacks: published files, images, and the manifests of a chart.
package supply

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/wfconform/wfconform/harness/cluster/images"
	"github.com/wfconform/wfconform/harness/target"
)

// Need is how much of an engine a run needs.
type Need int

// What a run may need. Each includes the engine's client.
const (
	// Client is for an engine that is installed already.
	Client Need = iota
	// Manifests is for a cluster that pulls the images itself.
	Manifests
	// ForKubelet is for nodes that are given the images, and can pull what they are not.
	ForKubelet
	// ForEmbedded is for a node that has only what it is given.
	ForEmbedded
)

// Options say what to get.
type Options struct {
	Need Need
	// Namespace is where workflows will run.
	Namespace string
	// Shared says that the cluster is somebody else's, and must be left as it was found.
	Shared bool
	// Say receives progress, a sentence at a time.
	Say func(string)
}

type supplier struct {
	Options
	target    *target.Target
	installed target.Installed
	store     *images.Store
	// archived are the images of the archives that are to be loaded whole.
	archived []string
}

// Engine returns a copy of a target that names only plain manifests, and files and images that are on this machine.
func Engine(ctx context.Context, t *target.Target, options Options) (*target.Target, target.Installed, error) {
	s := &supplier{Options: options, target: t}
	steps := []func(context.Context) error{s.getFiles}
	switch options.Need {
	case Manifests:
		s.target = t.WithPublishedNames()
		steps = append(steps, s.render)
	case ForKubelet, ForEmbedded:
		steps = []func(context.Context) error{s.getFiles, s.getDeclaredImages, s.render, s.getUsedImages}
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return t, s.installed, fmt.Errorf("the target %s: %w", t.Name, err)
		}
	}
	return s.target, s.installed, nil
}

func (s *supplier) inCluster() bool { return s.target.RunsInCluster(s.Need != ForEmbedded) }

// images opens the cache when it is first needed, which for most targets is never.
func (s *supplier) images(ctx context.Context) (*images.Store, error) {
	if s.store != nil {
		return s.store, nil
	}
	dir, err := images.DefaultDir()
	if err != nil {
		return nil, fmt.Errorf("find a folder for the cache of images: %w", err)
	}
	mirrors, err := images.ParseMirrors(os.Getenv(images.MirrorVariable))
	if err != nil {
		return nil, err
	}
	s.store = &images.Store{Dir: dir, Mirrors: mirrors, Engines: []string{"docker", "podman"}, Say: s.Say}
	archives, err := s.target.Archives()
	if err != nil {
		return nil, err
	}
	for _, archive := range archives {
		names, err := s.store.AddArchive(ctx, archive.Archive, archive.Name)
		if err != nil {
			return nil, err
		} else if archive.Name == "" {
			s.archived = append(s.archived, names...)
		}
	}
	return s.store, nil
}

// get returns the folder of an image in the cache.
func (s *supplier) get(ctx context.Context, name string) (string, error) {
	store, err := s.images(ctx)
	if err != nil {
		return "", err
	}
	image, err := store.Get(ctx, name)
	if err != nil {
		return "", err
	}
	if name, _ = images.FullName(name); !s.has(name) {
		s.installed.Images = append(s.installed.Images, target.InstalledImage{Name: name, Digest: image.Digest})
	}
	return image.Folder, nil
}

func (s *supplier) has(fullName string) bool {
	return slices.ContainsFunc(s.installed.Images, func(image target.InstalledImage) bool { return image.Name == fullName })
}

func (s *supplier) getFiles(ctx context.Context) error {
	var files []target.Published
	if s.Need != Client {
		files = s.target.EngineFiles(s.inCluster())
	}
	for _, client := range s.target.ClientFiles() {
		if runtime.GOOS == "linux" {
			files = append(files, client)
		} else if s.Need != Client {
			s.target = s.target.WithoutClient(client.Name)
			s.Say("the published " + client.Name + " runs only on Linux, so the scenarios that need it are skipped")
		}
	}
	for _, file := range files {
		path, err := s.getFile(ctx, file)
		if err != nil {
			return fmt.Errorf("with no --engine-dir, %s is taken from what is published: %w", file.Name, err)
		}
		s.target = s.target.WithFile(file.Name, path)
	}
	return nil
}

func (s *supplier) getFile(ctx context.Context, file target.Published) (string, error) {
	store, err := s.images(ctx)
	if err != nil {
		return "", err
	} else if file.URL != "" {
		return store.Download(ctx, file.URL)
	}
	folder, err := s.get(ctx, file.Image)
	if err != nil {
		return "", err
	}
	path, err := images.Locate(ctx, folder, file.Path)
	if err != nil {
		return "", fmt.Errorf("the image %s: %w", file.Image, err)
	}
	return path, nil
}
