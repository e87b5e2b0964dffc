package simulation

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

func script(t rapid.TB, text string) play.Script {
	s, err := scenario.Parse("w", "test", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Scale: 1, Reaction: time.Second}
}

func playTrial(t *rapid.T, s *scenario.Scenario) *history.History {
	h := Play(t.Context(), play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Scale: 1, Reaction: time.Second})
	final := replay.Final(h)
	workflow := final.Workflow(history.MainWorkflow)
	// The client refuses to retry a workflow that has succeeded, and any other action on one that has ended.
	mayRefuse := workflow.Phase == history.Succeeded || workflow.Phase.Final() && !s.Performs(history.VerbRetry)
	if cause := final.Stop.Cause; cause != history.Played && (cause != history.Refused || !mayRefuse) {
		t.Fatalf("%s: %s\n%s", cause, final.Stop.Detail, tree.Of(workflow))
	}
	if len(workflow.Nodes) == 0 {
		t.Skip("the workflow is invalid, so it does not count:", workflow.Message)
	}
	return h
}

func TestGeneratedWorkflowsEndAndKeepTheInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := playTrial(t, draw(t))
		if broken := judge.Invariants(h); len(broken) > 0 {
			t.Fatalf("%+v\n%s", broken, tree.Of(replay.Final(h).Workflow(history.MainWorkflow)))
		}
	})
}

func encode(t *rapid.T, value any) string {
	encoded, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestPlaysAreDeterministic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		trial := draw(t)
		if first, second := encode(t, playTrial(t, trial)), encode(t, playTrial(t, trial)); first != second {
			t.Fatal(cmp.Diff(first, second))
		}
	})
}
