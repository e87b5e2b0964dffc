package replay

import (
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

// Object is the life so far of an object of any kind. [State.Object] has its content.
type Object struct {
	Kind, Name, UID string
	Revisions       int
	// Gone reports that it no longer exists, and Terminating that its deletion has been asked for.
	Gone, Terminating bool
}

// Exists is false once the object is being deleted.
func (o *Object) Exists() bool { return !o.Gone && !o.Terminating }

// ObjectsOf lists all that there have been of a kind, oldest first.
func (s *State) ObjectsOf(kind string) (objects []*Object) {
	for _, object := range s.Objects {
		if object.Kind == kind {
			objects = append(objects, object)
		}
	}
	return objects
}

// IsCalled reports whether a scenario means the object by a name. That lacks the play's token, or starts with a Workflow's `$alias`.
func (s *State) IsCalled(object *Object, name string) bool {
	for _, workflow := range s.Workflows {
		if rest, ok := strings.CutPrefix(name, "$"+workflow.alias); ok && workflow.alias != "" && object.Name == workflow.Name+rest {
			return true
		}
	}
	return object.Name == name || object.Name == name+"-"+s.Token
}

func (s *State) noteObject(change *history.Change, content map[string]any) *Object {
	object := s.byUID[change.UID]
	if object == nil {
		object = &Object{Kind: change.Kind, UID: change.UID}
		object.Name, _ = field(content, "metadata")["name"].(string)
		s.byUID[change.UID], s.Objects = object, append(s.Objects, object)
	}
	object.Revisions++
	object.Gone, object.Terminating = change.Deleted, field(content, "metadata")["deletionTimestamp"] != nil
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
