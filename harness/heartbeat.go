package harness

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/internal/cleanup"
	"github.com/wfconform/wfconform/harness/internal/live"
)

// moveIn readies a cluster for the engine that we install. From somebody else's, closing the environment removes all that the run adds.
func (e *environment) moveIn(ctx context.Context) error {
	// The heartbeat must outlast the run's own namespace.
	const home = metav1.NamespaceDefault
	e.owner = cleanup.New(home)
	if e.options.Cluster == Embedded {
		return nil
	}
	isReused := e.options.isGuest()
	if isReused {
		if err := cleanup.Clean(ctx, e.cluster.RESTConfig(), home, "", func(text string) { e.options.Notify("of earlier runs: " + text) }); err != nil {
			return fmt.Errorf("remove what earlier runs left: %w", err)
		}
	}
	if err := e.beat(ctx); err != nil || !isReused {
		return err
	}
	e.closers = append(e.closers, func() {
		if e.isHandedOver {
			return
		}
		e.options.Notify("removing what this run added to the cluster")
		e.tellOfLeftovers(ctx, e.owner.Remove(ctx, e.cluster.RESTConfig()))
	})
	return nil
}

// beat shows `wfconform clean` that the run is going, until the environment is closed.
func (e *environment) beat(ctx context.Context) error {
	stop, err := e.owner.Beat(ctx, e.cluster.RESTConfig(), func(cause error) {
		if namespace := e.live.Load(); namespace != nil {
			namespace.Spoil(cause)
		}
	})
	if err == nil {
		e.closers = append(e.closers, func() { e.tellOfLeftovers(ctx, stop()) })
	}
	return err
}

// enter starts the heartbeat of a run that installs nothing. It comes after live.Open has named all rights that are missing.
func (e *environment) enter(ctx context.Context, namespace *live.Namespace) error {
	if e.live.Store(namespace); e.options.installs() {
		return nil
	}
	e.options.Notify(fmt.Sprintf("all that this run creates has the run label %s=%s", cleanup.RunLabel, e.owner.ID))
	return e.beat(ctx)
}

func (e *environment) tellOfLeftovers(ctx context.Context, err error) {
	if err != nil && !errors.Is(context.Cause(ctx), cluster.ErrLost) {
		e.options.Notify(fmt.Sprintf("left behind, for `wfconform clean`: %v", err))
	}
}
