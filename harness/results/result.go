// Package results holds what the driver gives back: each scenario's judged plays, and what the run saw of the engine.
package results

import (
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/judge/sweep"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// Result is all that became of a scenario.
type Result struct {
	Scenario *scenario.Scenario
	// Digest identifies the scenario's file as it was before its Secrets were hidden.
	Digest string
	// Known is the target's known failure of it, or nil.
	Known *target.KnownFailure
	// Plays are in order. The last of each repeat counts, or of each write of a sweep, and those before it were inconclusive.
	Plays []Play
	// Unplayed is the verdict where there is no play, or not every repeat had one.
	Unplayed judge.Verdict
	// Explanation is the full text of a verdict that a play gave, unless it passed.
	Explanation string
	// NeedsSecret reports that the plays, without their secrets, no longer give this verdict.
	NeedsSecret bool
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
	// Harm is what a failure would cost a user. Expected marks one that the target lists, with no other symptom.
	Harm     judge.Harm
	Expected bool
	// Duration runs from the first create to the verdict, in real time.
	Duration time.Duration
	// Logs holds the engine's and the pods' logs by file name, unless the play passed.
	Logs map[string][]byte
}

// Judge gives a play of the scenario its verdict. One of a crash sweep must also come to the undisturbed result, which is nil for any other.
func (r *Result) Judge(play *Play, options judge.Options, undisturbed *replay.State) {
	play.Verdict = judge.Judge(r.Scenario, play.History, options)
	if undisturbed != nil {
		play.Verdict = sweep.Judge(r.Scenario, play.Verdict, undisturbed, replay.Final(play.History))
	}
	play.Harm = judge.HarmOf(r.Scenario, play.History, play.Verdict)
	play.Expected = r.Known != nil && play.Verdict.IsKnownAs(r.Known, play.Harm)
}

// JudgeAgain judges every play afresh from its history, in a run of so many repeats.
func (r *Result) JudgeAgain(options judge.Options, repeats int) {
	var undisturbed *history.History
	for i := range r.Plays {
		var expected *replay.State
		if r.Plays[i].RestartAfter == 0 {
			undisturbed = r.Plays[i].History
		} else if undisturbed != nil {
			expected = replay.Final(undisturbed)
		}
		r.Judge(&r.Plays[i], options, expected)
	}
	r.Conclude(repeats)
}

// Conclude sets what follows from the plays, in a run of so many repeats.
func (r *Result) Conclude(repeats int) {
	if last := len(r.Plays) - 1; last >= 0 && r.Plays[last].Repeat < repeats && r.Unplayed.Outcome == "" {
		r.Unplayed = judge.Verdict{Outcome: judge.Inconclusive, Reason: "the run ended before its last repeat"}
	}
	r.Explanation = ""
	if play, verdict := r.Decisive(), r.Verdict(); play != nil && verdict.Outcome != judge.Passed {
		r.Explanation = judge.Explain(r.Scenario, play.History, verdict)
	}
}

// Decisive is the play that gives the scenario its verdict, or nil if there is none:
// an unexpected failure, else an inconclusive play, else a known failure, else a pass.
func (r *Result) Decisive() *Play {
	var decisive *Play
	for i := range r.Plays {
		play := &r.Plays[i]
		wasRerun := i+1 < len(r.Plays) && r.Plays[i+1].Repeat == play.Repeat && r.Plays[i+1].RestartAfter == play.RestartAfter &&
			play.Verdict.Outcome == judge.Inconclusive
		if !wasRerun && (decisive == nil || play.gravity() > decisive.gravity()) {
			decisive = play
		}
	}
	return decisive
}

func (p *Play) gravity() int {
	switch {
	case p.Expected:
		return 1
	case p.Verdict.Outcome == judge.Inconclusive:
		return 2
	case p.Verdict.Outcome == judge.Failed:
		return 3
	}
	return 0
}

// Verdict is the scenario's verdict.
func (r *Result) Verdict() judge.Verdict {
	// Passing only some of the repeats is no pass.
	if play := r.Decisive(); play != nil && (r.Unplayed.Outcome == "" || play.Verdict.Outcome != judge.Passed) {
		return play.Verdict
	}
	return r.Unplayed
}

// Expected reports a failure that the target lists, with no other symptom.
func (r *Result) Expected() bool {
	play := r.Decisive()
	return play != nil && play.Expected
}
