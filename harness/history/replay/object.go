package replay

import (
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

// Object is the life so far of an object of any kind. [State.Object] has its content.
type Object struct {
	Kind, Name, UID string
	Revisions       int
	// Gone reports that it no longer exists.
	Gone bool
}

func (s *State) noteObject(change *history.Change, content map[string]any) *Object {
	object := s.byUID[change.UID]
	if object == nil {
		object = &Object{Kind: change.Kind, UID: change.UID}
		object.Name, _ = field(content, "metadata")["name"].(string)
		s.byUID[change.UID], s.Objects = object, append(s.Objects, object)
	}
	object.Revisions++
	object.Gone = change.Deleted
	return object
}

// At is the state after the events up to a time.
func At(h *history.History, at time.Duration) *State {
	state := NewState(h.Header)
	for _, event := range h.Events {
		if event.At <= at {
			state.Apply(event)
		}
	}
	return state
}

// dropSecretValues leaves only the metadata of a Secret, less the annotations, in which kubectl keeps a copy of the whole.
func dropSecretValues(secret map[string]any) {
	delete(secret, "data")
	delete(secret, "stringData")
	delete(field(secret, "metadata"), "annotations")
}
