package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/store"
)

// Store is the part of a Stage that has the harness's S3 server and HTTP endpoint. Not every cluster has it.
type Store interface {
	// OpenStore gives the play its share of them. What happens there comes as Observations from then on.
	OpenStore(ctx context.Context, plan store.Plan) (store.Place, error)
	DisturbStore(ctx context.Context, name string, fault scenario.StoreFault) error
	LiftStoreFault(ctx context.Context, name string) error
}

// openStore fills the store, and the variables that name it.
func (p *player) openStore(ctx context.Context) error {
	if !p.Scenario.NeedsStore() {
		return nil
	}
	offered, hasStore := p.stage.(Store)
	if !hasStore {
		return errors.New("this cluster has no store of the harness's")
	}
	place, err := offered.OpenStore(ctx, store.PlanOf(p.Scenario, p.Token, p.Scale))
	if err != nil {
		return fmt.Errorf("prepare the store: %w", err)
	}
	variables := strings.NewReplacer(
		scenario.S3Endpoint, place.Endpoint, scenario.S3Bucket, place.Bucket,
		scenario.S3Prefix, store.Prefix(p.Token), scenario.HTTPURL, place.URL(p.Token),
	)
	// The script's manifests may serve another play.
	p.Manifests = slices.Clone(p.Manifests)
	for i, manifest := range p.Manifests {
		manifest.Unstructured = manifest.DeepCopy()
		manifest.Object, _ = format.MapStrings(manifest.Object, variables.Replace).(map[string]any)
		p.Manifests[i] = manifest
	}
	return nil
}

func (p *player) disturbStore(ctx context.Context, step scenario.StoreFault) error {
	offered, hasStore := p.stage.(Store)
	if !hasStore {
		return errors.New("this cluster has no store of the harness's")
	}
	name, err := p.arm(ctx, step.As, step.String())
	if err != nil {
		return err
	}
	if err := offered.DisturbStore(ctx, name, step); err != nil {
		return fmt.Errorf("order the fault %q: %w", name, err)
	}
	p.undo[name] = func(ctx context.Context) error { return offered.LiftStoreFault(ctx, name) }
	p.markNow(step.As)
	return nil
}

// observeStore counts a request as a sign of life, as a transfer changes no object of the cluster.
func (p *player) observeStore(observation *Observation) {
	p.Add(history.Event{At: observation.At, Stored: observation.Stored, Request: observation.Request})
	p.lastActivity, p.excused = max(p.lastActivity, observation.At), 0
}

// Observed turns news of the store into an Observation, which has no time yet.
func Observed(news store.News) Observation {
	return Observation{Stored: news.Stored, Request: news.Request, Fault: news.Fault}
}
