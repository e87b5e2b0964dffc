package kind

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	kindcluster "sigs.k8s.io/kind/pkg/cluster"

	"github.com/wfconform/wfconform/harness/programs"
)

var errNameTaken = errors.New("a cluster of that name exists already")

// create makes the cluster. Whatever it returns, kind has stopped working on it.
func (c *Cluster) create(ctx context.Context) error {
	taken, err := c.engine.containers(ctx, c.Name())
	if err != nil {
		return err
	}
	if len(taken) > 0 {
		return errNameTaken
	}
	labels, err := c.fetchNodeImage(ctx)
	if err != nil {
		return err
	}
	c.owned, c.dismissJanitor = true, programs.AfterDeath(append([]string{c.engine.client}, removal(nodeNames(c.Name(), c.options.Nodes))...)...)
	done := make(chan error, 1)
	go func() {
		done <- withOutput(c.provider.Create(c.Name(),
			kindcluster.CreateWithV1Alpha4Config(clusterConfig(c.options.Nodes, labels)),
			kindcluster.CreateWithNodeImage(c.options.NodeImage),
			kindcluster.CreateWithKubeconfigPath(c.kubeconfig),
			kindcluster.CreateWithRetain(true), // Else kind deletes by name, whoever made the cluster.
		))
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
		err = c.interrupt(ctx, done)
	}
	if isNameConflict(err) { // Another process took the name since the check above.
		c.owned = false
		c.dismissJanitor()
		return fmt.Errorf("%w: %w", errNameTaken, err)
	}
	return err
}

// interrupt makes kind, whose calls take no context, give up by removing its containers as they appear.
func (c *Cluster) interrupt(ctx context.Context, done <-chan error) error {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	for {
		_ = c.sweep(ctx) // The removal that follows reports a lasting failure.
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// fetchNodeImage pulls the node image if need be, since kind's own pull cannot
// be interrupted, and returns its labels.
func (c *Cluster) fetchNodeImage(ctx context.Context) (map[string]string, error) {
	image := c.options.NodeImage
	if !c.engine.hasImage(ctx, image) {
		c.log.V(0).Infof("Pulling node image %s", image)
		if _, err := c.engine.run(ctx, "pull", image); err != nil {
			return nil, fmt.Errorf("cannot get the node image; without a registry, build the offline one (docs/guides/kind-offline.md) and name it with --node-image: %w", err)
		}
	}
	text, err := c.engine.run(ctx, "image", "inspect", "--format", "{{json .Config}}", image)
	if err != nil {
		return nil, err
	}
	var config struct{ Labels map[string]string }
	if err := json.Unmarshal([]byte(text), &config); err != nil {
		return nil, fmt.Errorf("read the labels of %s: %w", image, err)
	}
	return config.Labels, nil
}

// adopt checks that the cluster to reuse exists.
func (c *Cluster) adopt(context.Context) error {
	names, err := c.provider.List()
	if err != nil {
		return withOutput(err)
	}
	if !slices.Contains(names, c.Name()) {
		return fmt.Errorf("there is no such cluster to reuse (known: %s)", cmp.Or(strings.Join(names, ", "), "none"))
	}
	c.log.V(0).Infof("Reusing kind cluster %s", c.Name())
	return nil
}

// isNameConflict recognises how kind, Docker and Podman say that a name is taken.
func isNameConflict(err error) bool {
	if err == nil {
		return false
	}
	text := err.Error()
	return strings.Contains(text, "already exist for a cluster") ||
		strings.Contains(text, "container name") && strings.Contains(text, "is already in use")
}
