package hooks_test

import (
	"testing"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/frame/frametest"
	"github.com/wfconform/wfconform/engine/internal/core/hooks"
	"github.com/wfconform/wfconform/engine/internal/core/loops"
)

func TestWhichHooksRun(t *testing.T) {
	const (
		onFailure = `hooks: {h: {template: Running, expression: 'steps.a.status == "Failed"'}}`
		broken    = `hooks: {h: {template: Running, expression: 'asInt(steps.a.status) > 0'}}`
	)
	for name, c := range map[string]struct {
		hooks           string
		subject         api.Phase
		shutdown        api.Shutdown
		want            string
		settled, broken bool
	}{
		"a due hook is waited for":             {hooks: onFailure, subject: api.Failed, want: "a.hooks.h=Running a=Failed"},
		"one that is not due is not":           {hooks: onFailure, subject: api.Succeeded, want: "a=Succeeded", settled: true},
		"an exit hook waits for its subject":   {hooks: "onExit: Succeeded", subject: api.Running, want: "a=Running"},
		"it runs after a stop":                 {hooks: "onExit: Succeeded", subject: api.Failed, shutdown: api.Stop, want: "a.onExit=Succeeded a=Failed", settled: true},
		"but not after a terminate":            {hooks: "onExit: Succeeded", subject: api.Failed, shutdown: api.Terminate, want: "a=Failed", settled: true},
		"onExit outranks hooks.exit":           {hooks: "onExit: Error, hooks: {exit: {template: Running}}", subject: api.Failed, want: "a.onExit=Error a=Failed", settled: true},
		"a skipped step has none":              {hooks: "hooks: {h: {template: Running, expression: 'true'}}", subject: api.Skipped, want: "a=Skipped", settled: true},
		"a broken expression may yet mend":     {hooks: broken, subject: api.Running, want: "a=Running"},
		"it is an error once the step has run": {hooks: broken, subject: api.Succeeded, want: "a=Succeeded", settled: true, broken: true},
	} {
		f := frametest.New(t, "steps: [[{name: a, "+c.hooks+"}]]", c.shutdown)
		node := f.Tree.Add(&api.Node{Name: "a", Type: api.NodePod, Phase: c.subject}, f.Boundary, nil)
		settled, err := hooks.OfStep(f, loops.Whole(&f.Template.Steps[0][0], f.Scope), node).Run()
		if got := frametest.Phases(f); got != c.want+" w=Running" || settled != c.settled || (err != nil) != c.broken {
			t.Errorf("%s: got %s, settled %t, %v", name, got, settled, err)
		}
	}
}
