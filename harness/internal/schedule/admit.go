package schedule

import (
	"context"
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Forecast is the verdict that a scenario gets without being played, or the zero Verdict if it is to be played.
func (s *Scheduler) Forecast(ctx context.Context, each *scenario.Scenario) judge.Verdict {
	for _, feature := range each.Features {
		if !each.Core() && !s.config.Target.Claims(feature) {
			return judge.Verdict{Outcome: judge.Unsupported, Reason: "the target does not claim the feature " + feature}
		}
	}
	reason := s.targetObstacle(each)
	if reason == "" {
		lacking, err := s.config.Cluster.Lacks(ctx, each)
		if err != nil {
			return notRun(err)
		}
		if lacking == "" {
			return judge.Verdict{}
		}
		reason = "it needs " + lacking
	}
	return judge.Verdict{Outcome: judge.Skipped, Reason: reason}
}

func (s *Scheduler) targetObstacle(each *scenario.Scenario) string {
	t := s.config.Target
	for _, step := range each.Steps {
		if verb, action := step.UserAction(); action != nil {
			if lacking := t.LacksAction(verb, action.Options()); lacking != "" {
				return "the target lacks " + lacking
			}
		}
	}
	workflows := len(each.Aliases())
	if limit := t.Limits.Parallelism; limit > 0 && limit < workflows {
		return fmt.Sprintf("it has %d workflows, and the target runs %d at once", workflows, limit)
	}
	if limit := t.Limits.Retention; limit != nil && *limit < workflows && each.LooksPastTheEnd() {
		return fmt.Sprintf("it needs its finished workflows, and the target keeps %d", *limit)
	}
	for _, injected := range s.injected {
		if falsifies(injected, each, each.Scale(t.Scale())) {
			return fmt.Sprintf("the engine injects the default %s, which would falsify it", injected)
		}
	}
	return ""
}

// skipIfRefusedARight settles an extended scenario for which an installed engine or its steps lack a right, as one is for which the harness does.
func (s *Scheduler) skipIfRefusedARight(result *results.Result) bool {
	isOther := func(play results.Play) bool {
		return play.Verdict.Obstacle == nil || !replay.RefusedARight(play.Verdict.Obstacle.Cause)
	}
	if s.config.Controller != nil || result.Scenario.Core() || len(result.Plays) == 0 || slices.ContainsFunc(result.Plays, isOther) {
		return false
	}
	result.Plays, result.Unplayed = nil, judge.Verdict{Outcome: judge.Skipped, Reason: "it needs a further right: " + result.Plays[0].Verdict.Obstacle.Cause}
	return true
}

// displacesEngine reports a scenario whose own controller cannot run beside the run's, which would take up its Workflows.
func (s *Scheduler) displacesEngine(each *scenario.Scenario) bool {
	return s.hasOwnController(each) && !s.config.Controller.Confined()
}

func (s *Scheduler) hasOwnController(each *scenario.Scenario) bool {
	return s.config.Controller != nil && (each.NeedsOwnController() || s.sweeps(each))
}

// canBeApart reports that a scenario can have a controller of its own beside other plays.
func (s *Scheduler) canBeApart(each *scenario.Scenario) bool {
	return s.config.Controller != nil && s.config.Controller.Confined() && !s.needsQuiet(each)
}

func (s *Scheduler) needsToBeAlone(each *scenario.Scenario) bool {
	return s.displacesEngine(each) || s.needsQuiet(each)
}
