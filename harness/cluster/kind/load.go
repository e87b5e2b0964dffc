package kind

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kind/pkg/cluster/nodes"
	"sigs.k8s.io/kind/pkg/cluster/nodeutils"

	"github.com/wfconform/wfconform/harness/cluster/images"
)

// loadImages puts the options' images into every node.
func (c *Cluster) loadImages(ctx context.Context) error {
	archive := filepath.Join(c.scratch, "image.tar")
	defer func() { _ = os.Remove(archive) }()
	for _, name := range c.options.Preload {
		// The nodes may yet pull it, so this is no reason to give up.
		if err := c.preload(ctx, name, archive); err != nil && ctx.Err() == nil && !errors.Is(err, errOtherImage) {
			c.log.Warnf("Could not copy image %s into the nodes, so they must pull it: %v", name, err)
		}
	}
	// Under a remote engine, the nodes' processor type may not be ours.
	node, err := c.client.CoreV1().Nodes().Get(ctx, c.nodes[0].String(), metav1.GetOptions{})
	if err != nil {
		return err
	}
	for _, image := range c.options.Images {
		c.log.V(0).Infof("Loading image %s", image.Name)
		if err := saveImage(archive, image, node.Status.NodeInfo.Architecture); err != nil {
			return fmt.Errorf("build image %s: %w", image.Name, err)
		}
		if err := c.load(ctx, image.Name, archive); err != nil {
			return fmt.Errorf("load image %s: %w", image.Name, err)
		}
	}
	return nil
}

// preload copies an image from the container engine, if that has it.
func (c *Cluster) preload(ctx context.Context, name, archive string) error {
	name, err := images.FullName(name) // With no tag, the engine would save every tag.
	if err != nil || !c.engine.hasImage(ctx, name) {
		return err
	}
	c.log.V(0).Infof("Loading image %s", name)
	// A node refuses what Docker's containerd store saves, since that names platforms whose layers it leaves out.
	store := images.Store{Dir: filepath.Join(c.scratch, "images")}
	defer func() { _ = os.RemoveAll(store.Dir) }()
	image, err := store.FromEngine(ctx, c.engine.client, name)
	if err == nil {
		err = images.Save(archive, image.Folder, name)
	}
	if err != nil {
		return err
	}
	return c.load(ctx, name, archive)
}

func (c *Cluster) load(ctx context.Context, name, archive string) error {
	name, err := images.FullName(name)
	if err != nil {
		return err
	}
	for _, node := range c.nodes {
		if c.owned {
			err = loadInto(ctx, node, archive)
		} else {
			err = c.lend(ctx, node, name, archive)
		}
		if err != nil {
			return fmt.Errorf("node %s: %w", node, err)
		}
	}
	return nil
}

func loadInto(ctx context.Context, node nodes.Node, archive string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	done := make(chan error, 1)
	go func() { done <- withOutput(nodeutils.LoadImageArchive(node, file)) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
