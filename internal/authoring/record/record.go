// Package record turns the workflow of a bug report into a scenario that expects what an engine does with it.
package record

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// DefaultTimeout is that of a scenario which states none.
var DefaultTimeout = new(scenario.Scenario).Patience(1)

// Options say how a workflow is recorded.
type Options struct {
	// AsIs keeps images, service accounts, placement, unknown fields and references to what is missing.
	AsIs bool
	// SideEffects lets the workflow do what no stand-in covers: send requests, act on objects, and use the storage that it names.
	SideEffects bool
	// OnInstallation says that the cluster is in use, so that it may have plugins, and other people's keys in its artifact repository.
	OnInstallation bool
	// Parameters are set on the first Workflow.
	Parameters map[string]string
	// Stubs become stand-ins in the manifests.
	Stubs []scenario.Stub
	// Timeout is how long a busy workflow is given to end.
	Timeout time.Duration
}

// Engine is a running engine.
type Engine interface {
	Engine() (name, version string)
	Play(*scenario.Scenario) (*results.Result, error)
}

// Recording is a scenario, and the verdict on the engine that it was recorded from.
type Recording struct {
	Text    string
	Verdict judge.Verdict
}

// Record plays the input, and then the scenario that it has written, so that it expects nothing that was mere chance.
func (in *Input) Record(engine Engine, say func(string)) (Recording, error) {
	name, version := engine.Engine()
	d := draft{engine: strings.TrimSpace(name + " " + version)}
	for _, field := range in.outdated {
		say(field.Message)
	}
	say("running the workflow")
	result, err := in.play(engine, d)
	if err != nil {
		return Recording{}, err
	}
	if verdict := result.Verdict(); verdict.Outcome != judge.Passed && verdict.Outcome != judge.Failed {
		return Recording{}, fmt.Errorf("the workflow could not be recorded: %s", verdict.Reason)
	}
	if d.seen = replay.Final(result.Decisive().History); d.seen.Workflow(history.MainWorkflow) == nil {
		return Recording{}, fmt.Errorf("the workflow could not be recorded: %s", d.seen.Stop.Detail)
	}
	if err := errors.Join(d.checkEngine(), in.checkPrograms(d)); err != nil {
		return Recording{}, err
	}
	for _, remark := range d.remarks() {
		say(remark)
	}
	return in.settle(engine, d, say)
}

// settle plays the draft, and expects less each time that a play goes otherwise.
func (in *Input) settle(engine Engine, d draft, say func(string)) (Recording, error) {
	// The notation cannot spell every name that a loop's item gives a node.
	_, unwritable := in.parse(d)
	d.unsteady = unwritable != nil
	say("playing the scenario, to see that it passes")
	for {
		result, err := in.play(engine, d)
		if err != nil {
			return Recording{}, err
		}
		written := string(result.Scenario.Source)
		if d.unsteady || !wentOtherwise(result.Verdict()) {
			return Recording{written, result.Verdict()}, nil
		}
		if d.seenAgain == nil {
			d.seenAgain = replay.Final(result.Decisive().History)
		}
		wider, err := in.parse(d)
		if d.unsteady = err != nil || string(wider.Source) == written; d.unsteady {
			say("the tree does not come out the same twice, so the scenario expects the phase alone; playing that")
		} else {
			say("a node ended otherwise this time, so the scenario accepts both; playing that")
		}
	}
}

func (in *Input) play(engine Engine, d draft) (*results.Result, error) {
	s, err := in.parse(d)
	if err != nil {
		return nil, err
	}
	return engine.Play(s)
}

// wentOtherwise tells a play that differed from the first from one that broke an invariant, as the first may have.
func wentOtherwise(verdict judge.Verdict) bool {
	return verdict.Outcome == judge.Failed && !verdict.OnlyBreaks([]string{"invariant", "crash"})
}

// remarks say what became of the workflows, and what may be the recording's doing.
func (d draft) remarks() []string {
	var remarks []string
	for _, workflow := range d.workflows() {
		remark := fmt.Sprintf("%s is %s", workflow.Title(), workflow.Phase)
		if workflow.Message != "" {
			remark += ": " + workflow.Message
		}
		remarks = append(remarks, remark)
		for _, key := range slices.Sorted(maps.Keys(workflow.Nodes)) {
			switch n := workflow.Nodes[key]; {
			case notFound(n):
				remarks = append(remarks, workflow.Path(n.Name)+" exited with 127: its script may need a program that the image lacks")
			case n.Type == "Suspend" && !n.Phase.Final():
				remarks = append(remarks, workflow.Path(n.Name)+" is suspended: a `resume` step would end that")
			}
		}
	}
	switch stop := d.seen.Stop; stop.Cause {
	case history.Played:
	case history.Overran:
		remarks = append(remarks, "it was still busy when the recording ended; a larger --timeout waits longer")
	case history.Stalled:
		remarks = append(remarks, "it went quiet without finishing")
	default:
		remarks = append(remarks, stop.Detail)
	}
	return remarks
}
