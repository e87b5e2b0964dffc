package oracle_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/explore/oracle"
)

// caseFrom reads the fields of a case. HELD stands for a held pod's template.
func caseFrom(t *testing.T, fields string) *flow.Case {
	t.Helper()
	c := &flow.Case{}
	if err := json.Unmarshal([]byte("{"+strings.ReplaceAll(fields, "HELD", flow.Text(&flow.Template{Ending: flow.Held}))+"}"), c); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestWhatATrialAsksOfAnEngine(t *testing.T) {
	const held, pause = `"root": {"template": HELD}, `, `{"kind": "suspend", "duration": "3s"}`
	for name, c := range map[string]struct {
		fields string
		// want are parts of the scenario's file, in order.
		want []string
	}{
		"a stop ends the pod": {held + `"actions": [{"name": "stop"}]`, []string{"stop:", "exited($wf)"}},
		"a queue by priority": {
			held + `"settings": {"synchronization": {"mutexes": [{"name": "lock"}]}}, "actions": [{"name": "submit"}, {"name": "submit", "priority": 1}]`,
			[]string{"rival-a", "Pending", "rival-b", "Pending", "finish:", "$rival-b", "finish:", "$rival-a"},
		},
		"a step in a queue": {
			`"root": {"template": {"kind": "suspend", "synchronization": {"mutexes": [{"name": "lock"}]}}}, "actions": [{"name": "submit"}]`,
			[]string{"submit:", "node: $rival-a", "resume:"},
		},
		"a raised limit": {
			held + `"settings": {"synchronization": {"semaphores": [{"configMapKeyRef": {"name": "settings", "key": "one"}}]}}, "actions": [{"name": "submit"}, {"name": "raiseLimit"}]`,
			[]string{"patch:", "$rival-a", "finish:"},
		},
		"an edited spec": {held + `"stored": true, "actions": [{"name": "editSpec"}]`, []string{"patch:", "edited", "finish:"}},
		"a refusal":      {held + `"actions": [{"name": "stop", "refused": true}]`, []string{"finish:", "completed", "refused: true"}},
		"a retry within the TTL": {
			held + `"settings": {"ttlStrategy": {"secondsAfterCompletion": 8}}, "exits": [1], "actions": [{"name": "retry"}, {"name": "linger"}]`,
			[]string{"retry:", "rest2 + 9s", "finish:", "retried1 <= end1 + 4s", "keptUntil: completed + 8s"},
		},
		"pods stay to the end": {
			held + `"settings": {"podGC": {"strategy": "OnWorkflowCompletion", "deleteDelayDuration": "3s"}}`, []string{"podDeleted($wf) >= completed - 1s"},
		},
		"waits add up": {
			`"root": {"template": {"kind": "steps", "calls": [{"name": "@a", "template": ` + pause + `}, {"name": "@b", "template": ` + pause + `}]}}`,
			[]string{"completed >= submitted + 4s"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			trial, err := oracle.Prepare(t.Context(), caseFrom(t, c.fields))
			if err != nil {
				t.Fatal(err)
			}
			if lucky := trial.NeedsLuck(t.Context()); lucky || len(trial.Want.Broken) > 0 {
				t.Errorf("needs luck: %t; the reference engine breaks %v", lucky, trial.Want.Broken)
			}
			compiled, err := scenario.Compile(trial.ScenarioFor(trial.Want, oracle.Symptoms{{Kind: oracle.WrongTime, Want: name}}))
			if err != nil {
				t.Fatal(err)
			}
			rest, found := string(compiled.Source), false
			for _, part := range c.want {
				if _, rest, found = strings.Cut(rest, part); !found {
					t.Fatalf("%q is missing, or out of order:\n%s", part, compiled.Source)
				}
			}
		})
	}
}

func TestAnActionThatCannotBeTakenSafelyIsUnfit(t *testing.T) {
	for name, fields := range map[string]string{
		"nothing to patch":       `"actions": [{"name": "raiseLimit"}]`,
		"a TTL that is too near": `"settings": {"ttlStrategy": {"secondsAfterFailure": 4}}, "exits": [1], "actions": [{"name": "retry"}]`,
		"no cause to refuse":     `"exits": [1], "actions": [{"name": "retry", "refused": true}]`,
	} {
		if _, err := oracle.Prepare(t.Context(), caseFrom(t, `"root": {"template": HELD}, `+fields)); !errors.Is(err, oracle.ErrUnfit) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
