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

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/play"
)

func (c *connection) currentVersion(ctx context.Context, resource schema.GroupVersionResource) (string, error) {
	list, err := c.dynamic.Resource(resource).Namespace(c.namespace).List(ctx, metav1.ListOptions{Limit: 1})
	if err != nil {
		return "", err
	}
	return list.GetResourceVersion(), nil
}

// follow resumes from the last version whenever the watch ends, and the time until then is lag, however short. If
// that version has expired, the stages in play have lost events and are told so.
func (v *Venue) follow(ctx context.Context, resource schema.GroupVersionResource, version string) {
	const pause = 100 * time.Millisecond
	var blindSince time.Time
	for ; ctx.Err() == nil; sleep(ctx, pause) {
		options := metav1.ListOptions{ResourceVersion: version, AllowWatchBookmarks: true}
		watcher, err := v.dynamic.Resource(resource).Namespace(v.watched).Watch(ctx, options)
		if !blindSince.IsZero() {
			v.spreadLag(history.LagAPI, time.Since(blindSince))
		}
		if err == nil {
			err = v.stream(watcher, &version)
		}
		blindSince = time.Now()
		if apierrors.IsResourceExpired(err) || apierrors.IsGone(err) {
			if fresh, listErr := v.currentVersion(ctx, resource); listErr == nil {
				version = fresh
			}
			v.pacer.node.forget()
			v.eachStage(func(s *stage) { s.inbox.fail(fmt.Errorf("the watch of %s lost events: %w", resource.Resource, err)) })
		}
	}
}

func (v *Venue) stream(watcher watch.Interface, version *string) error {
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		object, isObject := event.Object.(*unstructured.Unstructured)
		if event.Type == watch.Error || !isObject {
			return apierrors.FromObject(event.Object)
		}
		if *version = object.GetResourceVersion(); event.Type != watch.Bookmark {
			v.route(object, event.Type == watch.Deleted)
		}
	}
	return nil
}

func (v *Venue) route(object *unstructured.Unstructured, deleted bool) {
	s := v.stageOf(object)
	if object.GetKind() == history.KindPod {
		// Somebody else's pod, or that of a play that is over, holds nothing up.
		v.pacer.node.see(object, s == nil || deleted, time.Now())
	} else {
		v.census.see(object, v.ownerOf(object, s), deleted, v.clusterTime())
	}
	if s != nil {
		s.inbox.put(play.Observation{Object: object, Deleted: deleted})
	}
}

// stageOf finds the stage whose token is in the name of the Workflow, or of the pod's Workflow.
func (v *Venue) stageOf(object *unstructured.Unstructured) *stage {
	name := object.GetName()
	if workflow := object.GetLabels()[replay.Prefix+"workflow"]; workflow != "" && object.GetKind() == history.KindPod {
		name = workflow
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for part := range strings.SplitSeq(name, "-") {
		if s := v.stages[part]; s != nil {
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
