package replay

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
)

// Recorder builds a history, and keeps the state that it has reached.
type Recorder struct {
	History *history.History
	State   *State
}

// NewRecorder starts a history.
func NewRecorder(header history.Header) *Recorder {
	header.Version = history.FormatVersion
	return &Recorder{History: &history.History{Header: header}, State: NewState(header)}
}

// Add appends an event. One that was overtaken on its way takes the time of the one before.
func (r *Recorder) Add(event history.Event) {
	event.At = max(event.At, r.State.Now)
	r.History.Events = append(r.History.Events, event)
	r.State.Apply(event)
}

// Observe appends a revision of an object, and takes the object over.
func (r *Recorder) Observe(at time.Duration, object *unstructured.Unstructured, deleted bool) error {
	unstructured.RemoveNestedField(object.Object, "metadata", "managedFields")
	if object.GetKind() == "Secret" {
		dropSecretValues(object.Object)
	}
	if err := inflateNodes(object.Object); err != nil {
		return fmt.Errorf("status.compressedNodes of %s: %w", object.GetName(), err)
	}
	uid := string(object.GetUID())
	patch := history.MergePatch(r.State.objects[uid], object.Object)
	r.Add(history.Event{At: at, Change: &history.Change{Kind: object.GetKind(), UID: uid, Patch: patch, Deleted: deleted}})
	return nil
}
