package run

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/harness/cleanup"
	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/live"
)

// moveIn readies a cluster for the engine that we install. From a reused one, closing the site removes all that the run adds.
func (s *site) moveIn(ctx context.Context) error {
	// The heartbeat must outlast the run's own namespace.
	const home = metav1.NamespaceDefault
	s.presence = cleanup.New(home)
	if s.description.Type == clusterEmbedded {
		return nil
	}
	isReused := s.options.ReuseCluster != ""
	if isReused {
		if err := cleanup.Clean(ctx, s.cluster.RESTConfig(), home, "", func(text string) { s.notify("of earlier runs: " + text) }); err != nil {
			return fmt.Errorf("remove what earlier runs left: %w", err)
		}
	}
	if err := s.beat(ctx); err != nil || !isReused {
		return err
	}
	s.closers = append(s.closers, func() {
		s.notify("removing what this run added to the cluster")
		s.tellOfLeftovers(ctx, s.presence.Remove(ctx, s.cluster.RESTConfig()))
	})
	return nil
}

// beat shows `wfconform clean` that the run is going, until the site is closed.
func (s *site) beat(ctx context.Context) error {
	stop, err := s.presence.Beat(ctx, s.cluster.RESTConfig(), func(cause error) {
		if venue := s.live.Load(); venue != nil {
			venue.Spoil(cause)
		}
	})
	if err == nil {
		s.closers = append(s.closers, func() { s.tellOfLeftovers(ctx, stop()) })
	}
	return err
}

// enter starts the heartbeat of a run on an existing cluster. It comes after the venue has named all rights that are missing.
func (s *site) enter(ctx context.Context, venue *live.Venue) error {
	if s.live.Store(venue); s.description.Type != clusterExisting {
		return nil
	}
	s.notify(fmt.Sprintf("all that this run creates has the run label %s=%s", cleanup.RunLabel, s.presence.ID))
	return s.beat(ctx)
}

func (s *site) tellOfLeftovers(ctx context.Context, err error) {
	if err != nil && !errors.Is(context.Cause(ctx), cluster.ErrLost) {
		s.notify(fmt.Sprintf("left behind, for `wfconform clean`: %v", err))
	}
}
