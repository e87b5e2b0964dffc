package steps_test

import (
	"testing"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/frame/frametest"
	"github.com/wfconform/wfconform/engine/internal/core/steps"
)

func TestGroupsRunInOrder(t *testing.T) {
	const excused = "{name: a, template: Failed, continueOn: {failed: true}}"
	for name, c := range map[string]struct {
		steps    string
		shutdown api.Shutdown
		want     string
	}{
		"a group waits for all its steps": {"[{name: a, template: Failed}, {name: b, template: Running}], [{name: c, template: Succeeded}]", "",
			"w=Running w[0].a=Failed w[0].b=Running w[0]=Running"},
		"an error fails the group, and nothing follows": {"[{name: a, template: Error}], [{name: b, template: Succeeded}]", "",
			"w=Failed w[0].a=Error w[0]=Failed"},
		"a later step sees an excused one": {"[" + excused + "], [{name: b, template: Failed, when: '{{steps.a.status}} == Succeeded'}]", "",
			"w=Succeeded w[0].a=Failed w[0]=Succeeded w[1].b=Skipped w[1]=Succeeded"},
		"continueOn does not hide a stop": {"[" + excused + "]", api.Stop,
			"w=Failed w[0].a=Failed w[0]=Failed"},
		"a bad reference starts nothing": {"[{name: a, template: Succeeded}, {name: b, template: Succeeded, withParam: nonsense}]", "",
			"w=Failed w[0]=Error"},
	} {
		f := frametest.New(t, "steps: ["+c.steps+"]", c.shutdown)
		if steps.Run(f); frametest.Phases(f) != c.want {
			t.Errorf("%s: got %s, want %s", name, frametest.Phases(f), c.want)
		}
	}
}
