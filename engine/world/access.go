package world

import (
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/internal/core/objects"
)

// This file has the engine's reads and writes of other objects.

func (s source) Object(ref objects.Ref) (*unstructured.Unstructured, error) {
	object, err := s.w.getObject(ref)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return object, err
}

func (w *World) writeFor(wf *workflow, write objects.Write) {
	err := w.writeObject(write)
	refusal := objects.RefusalOf(err)
	switch {
	case err == nil, write.Superseded(err):
		delete(wf.refusals, write.Key())
	case refusal == nil:
		w.Halt(err)
	case !refusal.Permanent && wf.refusals[write.Key()] == *refusal:
		// A controller would keep trying. Here only a change to an object can change the answer.
		wf.follows = true
		return
	default:
		wf.refusals[write.Key()] = *refusal
	}
	w.enqueue(wf)
	w.countChange(wf)
}

// wakeFollowers has the engine look at the workflows that wait for a change to another object.
func (w *World) wakeFollowers() {
	for _, wf := range sortedValues(w.workflows) {
		if wf.follows {
			w.enqueue(wf)
		}
	}
}
