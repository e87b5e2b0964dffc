package replay

import (
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

// Store is what the harness's store holds of a play, and has been asked.
type Store struct {
	// Objects are those that exist, by their whole keys.
	Objects  map[string]*history.Stored
	Requests []TimedRequest
}

// TimedRequest is a request with the time of its arrival.
type TimedRequest struct {
	*history.Request
	At time.Duration
}

// Find returns the object with a key, which is whole or lies below the play's folder, or nil.
func (s *Store) Find(key string) *history.Stored {
	if object := s.Objects[key]; object != nil {
		return object
	}
	for _, object := range s.Objects {
		if object.Key == key {
			return object
		}
	}
	return nil
}

func (s *Store) apply(event history.Event) {
	switch object := event.Stored; {
	case object == nil:
		s.Requests = append(s.Requests, TimedRequest{event.Request, event.At})
	case object.Deleted:
		delete(s.Objects, object.Folder+object.Key)
	case s.Objects == nil:
		s.Objects = map[string]*history.Stored{object.Folder + object.Key: object}
	default:
		s.Objects[object.Folder+object.Key] = object
	}
}
