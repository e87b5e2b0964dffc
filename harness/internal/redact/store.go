package redact

import (
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/store"
)

// AddStore says that the run has a store of its own, whose keys it has been given. repository is the ConfigMap that describes it.
func (s *Secrets) AddStore(place store.Place, repository map[string]any) {
	s.Show("http://" + place.Endpoint + store.HTTPPath)
	for _, value := range format.Within(repository) {
		if text, isText := value.(string); isText {
			s.Show(text)
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.ownStore = &place
}

// meetStore takes what the store's variables stood for, and the keys that the engine made, for the scenario's own.
func (s *Scope) meetStore(event history.Event) {
	switch {
	case event.Stored != nil:
		s.identify(event.Stored.Folder + event.Stored.Key)
	case event.Alias != nil && s.ownStore != nil:
		for token := range s.tokens {
			s.identify(s.ownStore.URL(token), s.ownStore.Bucket)
		}
	}
}
