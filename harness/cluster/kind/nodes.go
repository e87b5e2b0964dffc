package kind

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

// findNodes lists the cluster's nodes and checks that they run.
func (c *Cluster) findNodes(ctx context.Context) (err error) {
	if c.nodes, err = c.provider.ListInternalNodes(c.Name()); err != nil {
		return withOutput(err)
	}
	if len(c.nodes) == 0 {
		return errors.New("the cluster has no nodes")
	}
	for _, node := range c.nodes {
		state, err := c.engine.run(ctx, "container", "inspect", "--format", "{{.State.Status}}", node.String())
		if err != nil {
			return err
		}
		if state != "running" {
			return fmt.Errorf("the container of node %s is not running, but %s", node, state)
		}
	}
	return nil
}

// watchNodes feeds Lost until stopWatching is called.
func (c *Cluster) watchNodes(ctx context.Context) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var watchers sync.WaitGroup
	c.lost = make(chan error, len(c.nodes))
	c.stopWatching = func() {
		cancel()
		watchers.Wait()
	}
	for _, node := range c.nodes {
		watchers.Go(func() {
			status, err := c.engine.run(ctx, "wait", node.String())
			switch {
			case ctx.Err() != nil:
			case err != nil:
				c.lost <- fmt.Errorf("lost sight of kind node %s: %w", node, err)
			default:
				c.lost <- fmt.Errorf("kind node %s stopped with status %s", node, status)
			}
		})
	}
}
