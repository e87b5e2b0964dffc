package schedule

import (
	"context"
	"fmt"
	"sync"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// heedLimits takes slots out of use once the installation shows that it runs fewer workflows at once. The caller holds s.starting.
func (s *Scheduler) heedLimits(ctx context.Context) error {
	running, kept := s.config.Cluster.Limits()
	if kept > 0 {
		s.retentionNews.Do(func() {
			s.config.Notify(fmt.Sprintf("the installation keeps about %d finished workflows of one outcome, so the scenarios that need theirs will run last, a few at a time", kept))
		})
	}
	if room := int64(running); room > 0 && room < s.capacity {
		s.config.Notify(fmt.Sprintf("the installation has room for about %d workflows at once, so the run keeps to that", room))
		if err := s.slots.Acquire(ctx, s.capacity-room); err != nil {
			return err
		}
		s.capacity = room
	}
	return nil
}

// retention is how many finished workflows the installation keeps, if it has declared or shown a limit.
func (s *Scheduler) retention() (kept int, isLimited bool) {
	if declared := s.config.Target.Limits.Retention; declared != nil {
		return *declared, true
	}
	_, kept = s.config.Cluster.Limits()
	return kept, kept > 0
}

// needsQuiet reports a scenario whose finished workflows the others would push out of a limited retention.
func (s *Scheduler) needsQuiet(each *scenario.Scenario) bool {
	_, isLimited := s.retention()
	return isLimited && each.LooksPastTheEnd() && !s.hasOwnController(each)
}

// playCohorts gives a first play to those that waited for quiet, in groups whose workflows are all kept. It returns what is still open.
func (s *Scheduler) playCohorts(ctx context.Context, waiting []*results.Result, done func(*results.Result)) (open []*results.Result) {
	kept, _ := s.retention()
	var cohorts [][]*results.Result
	var sizes []int
	for _, result := range waiting {
		if len(result.Plays) > 0 || !s.needsQuiet(result.Scenario) || s.config.Repeat > 1 {
			open = append(open, result)
			continue
		}
		size, i := len(result.Scenario.Aliases()), 0
		for i < len(cohorts) && sizes[i]+size > kept {
			i++
		}
		if i == len(cohorts) {
			cohorts, sizes = append(cohorts, nil), append(sizes, 0)
		}
		cohorts[i], sizes[i] = append(cohorts[i], result), sizes[i]+size
	}
	for _, cohort := range cohorts {
		if len(cohort) > 1 {
			s.playCohort(ctx, cohort)
		}
		for _, result := range cohort {
			if len(result.Plays) > 0 && result.Verdict().Outcome != judge.Inconclusive {
				done(result)
			} else {
				open = append(open, result)
			}
		}
	}
	return open
}

func (s *Scheduler) playCohort(ctx context.Context, cohort []*results.Result) {
	var playing sync.WaitGroup
	for _, result := range cohort {
		playing.Go(func() {
			if play, played := s.play(ctx, result, turn{Play: results.Play{Repeat: 1}, inCohort: true}, s.config.Target.Scale()); played {
				result.Plays = append(result.Plays, play)
			}
		})
	}
	playing.Wait()
}
