package live

import (
	"context"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/play"
)

// follower is a watch that outlasts its connections.
type follower struct {
	resource dynamic.ResourceInterface
	see      func(object *unstructured.Unstructured, deleted bool)
	// blind is told for how long there was no watch, however short, and lost that events were missed for good.
	blind func(time.Duration)
	lost  func(error)
}

func currentVersion(ctx context.Context, resource dynamic.ResourceInterface) (string, error) {
	list, err := resource.List(ctx, metav1.ListOptions{Limit: 1})
	if err != nil {
		return "", err
	}
	return list.GetResourceVersion(), nil
}

// follow resumes from the last version whenever the watch ends.
func (f follower) follow(ctx context.Context, version string) {
	const pause = 100 * time.Millisecond
	var blindSince time.Time
	for ; ctx.Err() == nil; sleep(ctx, pause) {
		watcher, err := f.resource.Watch(ctx, metav1.ListOptions{ResourceVersion: version, AllowWatchBookmarks: true})
		if !blindSince.IsZero() {
			f.blind(time.Since(blindSince))
		}
		if err == nil {
			err = f.stream(watcher, &version)
		}
		blindSince = time.Now()
		if apierrors.IsResourceExpired(err) || apierrors.IsGone(err) {
			if fresh, listErr := currentVersion(ctx, f.resource); listErr == nil {
				version = fresh
			}
			f.lost(err)
		}
	}
}

func (f follower) stream(watcher watch.Interface, version *string) error {
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		object, isObject := event.Object.(*unstructured.Unstructured)
		if event.Type == watch.Error || !isObject {
			return apierrors.FromObject(event.Object)
		}
		if *version = object.GetResourceVersion(); event.Type != watch.Bookmark {
			f.see(object, event.Type == watch.Deleted)
		}
	}
	return nil
}

// follow watches Workflows or Pods for all stages.
func (n *Namespace) follow(ctx context.Context, resource schema.GroupVersionResource, version string) {
	follower{
		resource: n.quickly(resource, n.watched), see: n.route,
		blind: func(length time.Duration) { n.spreadLag(history.LagAPI, length) },
		lost: func(err error) {
			n.pacer.node.forget()
			n.Spoil(fmt.Errorf("the watch of %s lost events: %w", resource.Resource, err))
		},
	}.follow(ctx, version)
}

func (n *Namespace) route(object *unstructured.Unstructured, deleted bool) {
	s := n.stageOf(object)
	if object.GetKind() == history.KindPod {
		// Somebody else's pod, or that of a play that is over, holds nothing up.
		n.pacer.node.see(object, s == nil || deleted, time.Now())
	} else {
		n.tracker.see(object, n.ownerOf(object, s), deleted, n.clusterTime())
	}
	if s != nil {
		s.inbox.put(play.Observation{Object: object, Deleted: deleted})
	}
}

// stageOf finds the stage whose token is in the name of the object, or of the Workflow that it is labelled with.
// Failing that, it goes by the names of the object's owners.
func (n *Namespace) stageOf(object *unstructured.Unstructured) *stage {
	name := object.GetName()
	if workflow := object.GetLabels()[replay.Prefix+"workflow"]; workflow != "" && object.GetKind() != history.KindWorkflow {
		name = workflow
	}
	for _, owner := range object.GetOwnerReferences() {
		name += "-" + owner.Name
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for part := range strings.SplitSeq(name, "-") {
		if s := n.stages[part]; s != nil {
			return s
		}
	}
	return nil
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
