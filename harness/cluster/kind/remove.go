package kind

import (
	"context"
	"fmt"
	"time"
)

const (
	cleanupTimeout = 2 * time.Minute
	pollInterval   = 250 * time.Millisecond
)

// cleanupContext outlives ctx, because ctx's end is often the reason to clean up.
func cleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
}

// remove deletes the cluster's containers and their volumes.
func (c *Cluster) remove(ctx context.Context) error {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	if err := retry(ctx, c.sweep); err != nil {
		return fmt.Errorf("delete kind cluster %[1]s; try \"kind delete cluster --name %[1]s\": %[2]w", c.Name(), err)
	}
	return nil
}

// removeUnfinished deletes a cluster whose creation was cut short.
//
// The engine goes on creating a container after its client is killed, and lists
// it only seconds later. It reserves the name at once, though. So no node is
// still on its way when a placeholder can be created under each node's name.
func (c *Cluster) removeUnfinished(ctx context.Context) error {
	limited, cancel := cleanupContext(ctx)
	defer cancel()
	for _, name := range nodeNames(c.Name(), c.options.Nodes) {
		// Whatever goes wrong here, the removal below is still to be tried.
		_ = retry(limited, func(ctx context.Context) error {
			_ = c.sweep(ctx)
			_, err := c.engine.run(ctx, "create", "--name", name, "--label", clusterLabel+"="+c.Name(), c.options.NodeImage, "true")
			if isNameConflict(err) {
				return err
			}
			return nil
		})
	}
	return c.remove(ctx)
}

// sweep deletes the containers that the cluster has now.
func (c *Cluster) sweep(ctx context.Context) error {
	names, err := c.engine.containers(ctx, c.Name())
	if err != nil || len(names) == 0 {
		return err
	}
	_, err = c.engine.run(ctx, removal(names)...)
	return err
}

// removal is what tells a container engine's client to delete containers with their volumes.
func removal(names []string) []string {
	return append([]string{"rm", "--force", "--volumes"}, names...)
}

// retry repeats attempt until it succeeds. If ctx ends first, it returns the
// last failure that was not caused by that.
func retry(ctx context.Context, attempt func(context.Context) error) error {
	var last error
	for {
		err := attempt(ctx)
		if err == nil {
			return nil
		}
		if last == nil || ctx.Err() == nil {
			last = err
		}
		select {
		case <-ctx.Done():
			return last
		case <-time.After(pollInterval):
		}
	}
}
