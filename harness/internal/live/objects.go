package live

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/internal/cleanup"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// followOthers records the play's objects of the kinds that it observes or creates, until ctx ends.
// One that it only creates is evidence that no verdict rests on, so the play goes on without it where it may not be watched.
func (s *stage) followOthers(ctx context.Context, of *scenario.Scenario) error {
	// A watch of Secrets would bring everybody's into this process, so it must be asked for.
	passed := []schema.GroupKind{{Kind: "Secret"}}
	observed := of.Observed()
	s.observed = map[string]dynamic.ResourceInterface{}
	for _, kind := range observed {
		if err := s.followKind(ctx, kind, true); err != nil {
			return fmt.Errorf("watch %s: %w", kind, err)
		}
	}
	for _, manifest := range of.Manifests {
		if kind := manifest.GroupVersionKind().GroupKind(); !slices.Contains(passed, kind) && !slices.Contains(observed, kind) {
			passed = append(passed, kind)
			_ = s.followKind(ctx, kind, false)
		}
	}
	return nil
}

func (s *stage) followKind(ctx context.Context, kind schema.GroupKind, isNeeded bool) error {
	if kind.Kind == history.KindWorkflow || kind.Kind == history.KindPod {
		return nil
	}
	mapping, err := s.mapper.RESTMapping(kind)
	if err != nil {
		return err
	}
	start, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	if missing, err := s.shared.firstMissing(start, rightsOn(mapping, "list", "watch")); err != nil || missing != "" {
		return err
	}
	f := follower{resource: s.resourceFor(mapping), blind: func(time.Duration) {}, lost: func(error) {}}
	f.see = func(object *unstructured.Unstructured, deleted bool) {
		if s.shared.stageOf(object) == s {
			s.inbox.put(play.Observation{Object: object, Deleted: deleted})
		}
	}
	if isNeeded {
		if missing, _ := s.shared.firstMissing(start, rightsOn(mapping, "delete")); missing == "" {
			s.observed[kind.Kind] = f.resource
		}
		f.blind = func(length time.Duration) {
			s.inbox.put(play.Observation{Lag: &history.Lag{Source: history.LagAPI, Delay: length}})
		}
		f.lost = func(err error) { s.inbox.fail(fmt.Errorf("the watch of %s lost events: %w", kind, err)) }
	}
	version, err := currentVersion(start, f.resource)
	if err == nil {
		go f.follow(ctx, version)
	}
	return err
}

// leftovers are the play's objects of the observed kinds that the harness did not create, and that no owner will take with it.
func (s *stage) leftovers(state *replay.State) (left []created) {
	for _, object := range state.Objects {
		resource, content := s.observed[object.Kind], unstructured.Unstructured{Object: state.Object(object.UID)}
		isOurs := content.GetLabels()[cleanup.RunLabel] != "" && slices.ContainsFunc(s.created, func(c created) bool { return c.name == object.Name })
		if resource != nil && object.Exists() && !isOurs && len(content.GetOwnerReferences()) == 0 {
			left = append(left, created{resource, object.Name})
		}
	}
	return left
}
