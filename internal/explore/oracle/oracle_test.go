package oracle_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/explore/generate"
	"github.com/wfconform/wfconform/internal/explore/oracle"
)

func caseOf(t *testing.T, text string) *flow.Case {
	t.Helper()
	c := &flow.Case{}
	gomega.NewWithT(t).Expect(json.Unmarshal([]byte(strings.ReplaceAll(text, "HELD", flow.Held)), c)).To(gomega.Succeed())
	return c
}

func trialOf(t *testing.T, text string) *oracle.Trial {
	t.Helper()
	trial, err := oracle.Prepare(t.Context(), caseOf(t, text))
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return trial
}

func steps(calls string) string {
	return `"root": {"template": {"kind": "steps", "calls": [` + calls + `]}}`
}

func TestLuck(t *testing.T) {
	const running = `"hooks": [{"name": "h", "template": {}, "expression": "steps.@a.status == 'Running'"}]`
	const global = `"outputs": [{"name": "o", "globalName": "g", "valueFrom": {"path": "/tmp/out"}}]`
	for name, each := range map[string]struct {
		text    string
		isLucky bool
	}{
		"a chain": {steps(`{"name": "@a", "template": {}}, {"name": "@b", "template": {"ending": "exit 1"}}`), false},
		"a quick pod that may never be seen running": {steps(`{"name": "@a", "template": {}, ` + running + `}`), true},
		"a held pod that is seen running":            {steps(`{"name": "@a", "template": {"ending": "HELD"}, ` + running + `}`), false},
		"two writers of one global": {steps(`{"name": "@a", "template": {"value": "1", ` + global + `}},
			{"name": "@b", "parallel": true, "template": {"value": "2", ` + global + `}}`), true},
		"two rivals for a lock, of which one is held": {steps(`{"name": "@a", "template": {"ending": "HELD", "synchronization": {"mutexes": [{"name": "m"}]}}},
			{"name": "@b", "parallel": true, "template": {"synchronization": {"mutexes": [{"name": "m"}]}}}`), true},
	} {
		gomega.NewWithT(t).Expect(trialOf(t, "{"+each.text+"}").NeedsLuck(t.Context())).To(gomega.Equal(each.isLucky), name)
	}
}

func TestACaseThatCannotBePlayedIsUnfit(t *testing.T) {
	for name, text := range map[string]string{
		"a stop with nothing to stop": `{"root": {"template": {}}, "actions": [{"name": "stop"}]}`,
		"a step that never ends":      `{"root": {"template": {"ending": "exec sleep 600"}}}`,
		"the outputs of a killed pod": `{"root": {"template": {"ending": "HELD", "prints": true}}, "actions": [{"name": "terminate"}]}`,
		"an item outside a loop":      `{"root": {"template": {"inputs": [{"name": "x"}]}, "arguments": [{"name": "x", "value": "{{=item ?? 'none'}}"}]}}`,
		"an excused failure, retried": `{` + steps(`{"name": "@a", "template": {"ending": "exit 1"}, "continueOn": {"failed": true}}`) +
			`, "actions": [{"name": "retry", "force": true, "selector": "displayName=none"}]}`,
		"too many pods": `{` + steps(`{"name": "@a", "template": {}, "withSequence": {"count": "12"}}`) + `}`,
	} {
		gomega.NewWithT(t).Expect(oracle.Prepare(t.Context(), caseOf(t, text))).Error().To(gomega.MatchError(oracle.ErrUnfit), name)
	}
}

// Each row is a case, and the edit that an engine seems to have made to it.
func TestEachDifferenceHasItsSymptomAndAScenarioThatTellsTheTwoApart(t *testing.T) {
	const input = `"inputs": [{"name": "x"}]}, "arguments": [{"name": "x", "value": "right"}]`
	const held = `{"name": "@a", "template": {"ending": "HELD"}}, {"name": "@b", "template": {}, "parallel": false}`
	for _, each := range []struct {
		kind            oracle.Kind
		text, right, as string
	}{
		{oracle.FalseSuccess, `"root": {"template": {"ending": "exit 1"}}`, "exit 1", "exit 0"},
		{oracle.FalseFailure, `"root": {"template": {"ending": "exit 0"}}`, "exit 0", "exit 1"},
		{oracle.ExtraRun, steps(`{"name": "@a", "template": {}, "when": "false"}`), "false", "true"},
		{oracle.MissingRun, steps(`{"name": "@a", "template": {}, "when": "true"}`), "true", "false"},
		{oracle.WrongValue, steps(`{"name": "@a", "template": {` + input + `}`), "right", `say \"wrong\"`},
		{oracle.WrongValue, `"root": {"template": {"value": "right"}}`, `"value": "right"`, ""},
		{oracle.WrongValue, `"root": {"template": {"metadata": {"labels": {"explored": "right"}}}}`, "right", "wrong"},
		{oracle.WrongPhase, steps(`{"name": "@a", "template": {"ending": "exit 1"}, "continueOn": {"failed": true}}`), "exit 1", "exit 0"},
		{oracle.WrongCleanUp, `"root": {"template": {}}, "settings": {"ttlStrategy": {"secondsAfterSuccess": 900}}`, "900", "0"},
		{oracle.WrongCleanUp, `"root": {"template": {}}, "settings": {"ttlStrategy": {"secondsAfterSuccess": 0}}`, ": 0", ": 900"},
		{oracle.WrongCleanUp, `"root": {"template": {}}, "settings": {"podGC": {"strategy": "OnPodSuccess", "deleteDelayDuration": "0s"}}`, "0s", "15m"},
		{oracle.WrongTime, `"root": {"template": {"ending": "exit 1", "retryStrategy": {"limit": 1, "backoff": {"duration": "4s"}}}}`, "4s", "1s"},
		{oracle.Hang, `"root": {"template": {"kind": "suspend", "duration": "1"}}`, `"1"`, `"15m"`},
		{oracle.TooEarly, steps(held), "false", "true"},
	} {
		t.Run(string(each.kind), func(t *testing.T) {
			g, trial := gomega.NewWithT(t), trialOf(t, "{"+each.text+"}")
			misread := *trial.Scenario
			misread.Manifests = caseOf(t, "{"+strings.Replace(each.text, each.right, each.as, 1)+"}").Render().Manifests
			wrong := oracle.Simulate(t.Context(), &misread, world.Options{})
			symptoms := oracle.Compare(trial.Want, oracle.Observe(wrong.State, judge.Judge(trial.Scenario, wrong.History, judge.Options{})))
			g.Expect(symptoms).NotTo(gomega.BeEmpty())
			g.Expect(symptoms[0].Kind).To(gomega.Equal(each.kind))
			g.Expect(trial.Want.Allows(each.kind)).To(gomega.BeTrue())
			g.Expect(oracle.Compare(trial.Want, trial.Want)).To(gomega.BeEmpty())

			s, err := scenario.Compile(trial.ScenarioFor(trial.Want, symptoms))
			g.Expect(err).NotTo(gomega.HaveOccurred())
			g.Expect(judge.Judge(s, oracle.Simulate(t.Context(), s, world.Options{}).History, judge.Options{}).Outcome).To(gomega.Equal(judge.Passed))
			g.Expect(judge.Judge(s, wrong.History, judge.Options{}).Outcome).To(gomega.Equal(judge.Failed))
		})
	}
}

// Against an empty play every node and value is a symptom, so this writes each kind of address and value that can be drawn.
func TestWhateverIsDrawnCanBeWrittenAsAScenarioThatTheReferenceEnginePasses(t *testing.T) {
	g, nothing := gomega.NewWithT(t), trialOf(t, `{"root": {"template": {}}}`).Want
	for seed := range uint64(600) {
		trial, err := oracle.Prepare(t.Context(), generate.New(rand.New(rand.NewPCG(seed, 0))))
		if err != nil || len(trial.Want.Broken) > 0 {
			continue
		}
		if symptoms := oracle.Compare(trial.Want, nothing); len(symptoms) > 0 {
			draft := trial.ScenarioFor(trial.Want, symptoms)
			text, _ := scenario.Write(draft, nil)
			s, err := scenario.Compile(draft)
			if err != nil {
				t.Errorf("%v\n%s", err, text)
				continue
			}
			verdict := judge.Judge(s, oracle.Simulate(t.Context(), s, world.Options{}).History, judge.Options{})
			g.Expect(verdict.Outcome).To(gomega.Equal(judge.Passed), "%v\n%s", verdict, text)
		}
	}
}

func TestALabelReachesTheWorkflowHoweverItIsGiven(t *testing.T) {
	const root = `"root": {"template": {"value": "{{workflow.labels.explored}}"}}`
	for fields, want := range map[string]string{
		root:                  "yes",
		root + `, "cron": {}`: "yes",
		root + `, "settings": {"workflowMetadata": {"labels": {"explored": "added"}}}`: "added",
	} {
		played := trialOf(t, "{"+fields+"}").State
		gomega.NewWithT(t).Expect(played.Workflows[0].Labels).To(gomega.HaveKeyWithValue(flow.Label, want), fields)
	}
}

func TestATrialNamesTheOptionalFeaturesThatItUses(t *testing.T) {
	const reader = `{"name": "@b", "template": {"inputs": [{"name": "x"}]}, "arguments": [{"name": "x", "value": "{{steps.@a.outputs.parameters.out}}"}]}`
	const writer = `"template": {"outputs": [{"name": "out", "valueFrom": {"path": "/tmp/out", "default": "none"}}]}`
	for calls, want := range map[string][]string{
		`{"name": "@a", ` + writer + `}, ` + reader:                                                                     nil,
		`{"name": "@a", "when": "false", ` + writer + `}, ` + reader:                                                    {"skipped-outputs"},
		`{"name": "@a", "template": {"retryStrategy": {"limit": 1, "expression": "lastRetry.status == 'Failed'"}}}`:     nil,
		`{"name": "@a", "template": {"value": "{{lastRetry.status}}", "retryStrategy": {"limit": 1}}}`:                  {"last-retry-variables"},
		`{"name": "@a", "template": {"retryStrategy": {"limit": 1, "backoff": {"duration": "1s", "cap": "2s"}}}}`:       {"backoff-cap"},
		`{"name": "@a", "template": {"pendingTimeout": "15m"}}`:                                                         {"pending-timeout"},
		`{"name": "@a", "template": {"daemon": true, "ending": "` + flow.Forever + `", "retryStrategy": {"limit": 1}}}`: {"daemon-retry"},
	} {
		gomega.NewWithT(t).Expect(trialOf(t, "{"+steps(calls)+"}").Scenario.Features).To(gomega.Equal(want), calls)
	}
}
