package schedule

import (
	"context"
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/scenario"
)

// missingSetting names a controller setting that a scenario needs and cannot have, or returns "".
func (s *Scheduler) missingSetting(each *scenario.Scenario) string {
	for _, name := range slices.Sorted(maps.Keys(each.Settings)) {
		if s.config.Controller == nil || !s.config.Controller.Offers(name) {
			return name
		}
	}
	return ""
}

// suits reports whether the controller is alive, and has exactly these settings.
func (s *Scheduler) suits(settings map[string]string) (context.Context, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.life, !s.dead && s.life.Err() == nil && maps.Equal(s.settings, settings)
}
