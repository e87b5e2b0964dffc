package rewrite

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

func TestARewriteSparesOnlyWhatItWouldChange(t *testing.T) {
	const (
		plain, looped = `"template": {}`, `"template": {}, "withItems": [1]`
		running       = `, "hooks": [{"name": "h", "template": {}, "expression": "steps.a.status == 'Running'"}]`
		exit          = `, "hooks": [{"name": "exit", "template": {}}]`
		reading       = `, "hooks": [{"name": "h", "template": {"value": "{{steps.a.status}}"}}]`
		excused       = plain + `, "continueOn": {"failed": true}`
	)
	for _, test := range []struct {
		rewrite, kind, call, action string
		applies                     bool
	}{
		{"steps-as-dag", "steps", looped + running, "", false},
		{"steps-as-dag", "steps", plain + `, "when": "false"` + running, "", false},
		{"steps-as-dag", "steps", plain + running, "", true},
		{"steps-as-dag", "steps", looped + exit, "", true},
		{"steps-as-dag", "steps", plain + exit, flow.Stop, false},
		{"steps-as-dag", "steps", plain, flow.Stop, true},
		{"dag-as-steps", "dag", excused, flow.Retry, false},
		{"dag-as-steps", "dag", excused, "", true},
		{"dag-as-steps", "dag", looped, flow.Retry, true},
		{"inlined", "steps", `"template": {"value": "{{retries}}"}`, "", false},
		{"inlined", "steps", `"template": {"value": "{{retries}}", "retryStrategy": {}}`, "", true},
		{"one-at-a-time", "steps", plain + reading, "", false},
		{"one-at-a-time", "steps", plain + running, "", true},
	} {
		text := fmt.Sprintf(`{"root": {"template": {"kind": %q, "calls": [{"name": "a", %s}]}}}`, test.kind, test.call)
		var c flow.Case
		if err := json.Unmarshal([]byte(text), &c); err != nil {
			t.Fatal(err)
		}
		for name := range strings.FieldsSeq(test.action) {
			c.Actions = append(c.Actions, &flow.Action{Name: name})
		}
		if way, _ := Named(test.rewrite); (way.Apply(&c) != nil) != test.applies {
			t.Errorf("%s applies to %s: %t, want %t", test.rewrite, flow.Text(&c), !test.applies, test.applies)
		}
	}
}
