package schedule

import (
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// Result is all that became of a scenario.
type Result struct {
	Scenario *scenario.Scenario
	// Known is the target's known failure of it, or nil.
	Known *target.KnownFailure
	// Plays are in order. The last of each repeat counts, or of each write of a sweep, and those before it were inconclusive.
	Plays []Play
	// Unplayed is the verdict where there is no play, or not every repeat had one.
	Unplayed judge.Verdict
}

// Play is one judged run of a scenario.
type Play struct {
	// Repeat counts from 1.
	Repeat int
	// RestartAfter is the write of the engine's, from 1, after which a crash sweep restarted it.
	RestartAfter int
	// Alone reports that no other scenario ran beside it.
	Alone   bool
	History *history.History
	Verdict judge.Verdict
	// Duration runs from the first create to the verdict, in real time.
	Duration time.Duration
	// Logs holds the engine's and the pods' logs by file name, unless the play passed.
	Logs map[string][]byte

	// inCohort reports that only as many ran beside it as the installation keeps.
	inCohort bool
	// undisturbed is the result that a play of a crash sweep must come to.
	undisturbed *replay.State
}

// Decisive is the play that gives the scenario its verdict, or nil if there is none:
// an unexpected failure, else an inconclusive play, else a known failure, else a pass.
func (r *Result) Decisive() *Play {
	var decisive *Play
	for i := range r.Plays {
		play := &r.Plays[i]
		wasRerun := i+1 < len(r.Plays) && r.Plays[i+1].Repeat == play.Repeat && r.Plays[i+1].RestartAfter == play.RestartAfter &&
			play.Verdict.Outcome == judge.Inconclusive
		if !wasRerun && (decisive == nil || r.gravity(play) > r.gravity(decisive)) {
			decisive = play
		}
	}
	return decisive
}

func (r *Result) gravity(play *Play) int {
	switch {
	case r.isKnown(play):
		return 1
	case play.Verdict.Outcome == judge.Inconclusive:
		return 2
	case play.Verdict.Outcome == judge.Failed:
		return 3
	}
	return 0
}

func (r *Result) isKnown(play *Play) bool {
	return play != nil && r.Known != nil && play.Verdict.IsKnownAs(r.Known, r.harmOf(play))
}

func (r *Result) harmOf(play *Play) judge.Harm {
	if play == nil {
		return ""
	}
	return judge.HarmOf(r.Scenario, play.History, play.Verdict)
}

// Harm is that of the scenario's failure, or "" if it did not fail.
func (r *Result) Harm() judge.Harm { return r.harmOf(r.Decisive()) }

// Verdict is the scenario's verdict.
func (r *Result) Verdict() judge.Verdict {
	// Passing only some of the repeats is no pass.
	if play := r.Decisive(); play != nil && (r.Unplayed.Outcome == "" || play.Verdict.Outcome != judge.Passed) {
		return play.Verdict
	}
	return r.Unplayed
}

// Expected reports a failure that the target lists, with no other symptom.
func (r *Result) Expected() bool { return r.isKnown(r.Decisive()) }
