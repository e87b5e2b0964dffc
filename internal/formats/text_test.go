package formats_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/onsi/gomega"
)

// controls would clear the screen, set its title, go back in the line and turn it round.
const controls = "\x1b[2J\x1b]0;t\a\u009b1m\r\b\x7f\u202e"

func TestUsersTextCannotActOnTheTerminal(t *testing.T) {
	text := fmt.Sprintf("%+q", "mine"+controls)
	head := "apiVersion: wfconform/v1\nkind: Scenario\ntitle: " + text + "\ndescription: " + text + "\n"
	workflow := func(step string) string {
		return fmt.Sprintf(`---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {entrypoint: main, templates: [{name: main, steps: [[{name: a, template: t, %s}]]},
  {name: t, container: {image: busybox, command: [sh, -c, 'echo "$0" | tee /dev/termination-log; "$0"; exit 1', %s]}}]}}
`, step, text)
	}
	failing := head + "expect: {phase: Succeeded, outputs: {" + text + ": " + text + "}}\n" + workflow("withItems: ["+text+"]")
	for name, c := range map[string]struct {
		text string
		args []string
	}{
		"lint of a node":         {head + "expect: {nodes: {" + text + ": {pods: 1}}}\n" + workflow(""), []string{"lint"}},
		"lint of a claim":        {head + "expect: {holds: [" + text + "]}\n" + workflow(""), []string{"lint"}},
		"simulate":               {failing, []string{"simulate"}},
		"simulate as JSON":       {failing, []string{"simulate", "-o", "json"}},
		"simulate with an error": {workflow("when: " + text), []string{"simulate"}},
		"simulate of a kind":     {workflow("") + "---\nkind: " + text, []string{"simulate"}},
		"simulate with a flag":   {workflow(""), []string{"simulate", "--at", "0s stop --message mine" + controls}},
		"record":                 {workflow("withItems: [" + text + "]"), []string{"record", "--cluster", "simulated"}},
		"list":                   {failing, []string{"list", "--fixtures"}},
		"run":                    {failing, []string{"run", "--cluster", "simulated", "--out", t.TempDir(), "--fixtures"}},
	} {
		output, _ := wfconform(append(c.args, put(t, t.TempDir(), "a.yaml", c.text))...)
		if !strings.Contains(output, "mine") || strings.ContainsAny(output, "\x1b\a\u009b\r\b\x7f\u202e") {
			t.Errorf("%s printed %q", name, output)
		}
	}
}

func TestAParameterReachesItsStepAsItWasGiven(t *testing.T) {
	g := gomega.NewWithT(t)
	file := put(t, t.TempDir(), "w.yaml", `{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {entrypoint: main, templates: [{name: main,
  outputs: {parameters: [{name: got, globalName: got, valueFrom: {path: /tmp/got}}]},
  container: {image: busybox, command: [sh, -c, 'printf %s "$0" >/tmp/got', "{{workflow.parameters.p}}"]}}]}}`)
	for _, value := range []string{"--help", "${HOME} `id`", `a,b="c" 'd' \e`, "x: [y\n#z", "a" + controls} {
		var wf struct {
			Status struct {
				Outputs struct{ Parameters []struct{ Value *string } }
			}
		}
		g.Expect(json.Unmarshal([]byte(must(wfconform("simulate", "-o", "json", "-p", "p="+value, file))), &wf)).To(gomega.Succeed())
		g.Expect(wf.Status.Outputs.Parameters).To(gomega.HaveExactElements(gomega.HaveField("Value", gomega.HaveValue(gomega.BeEquivalentTo(value)))))
	}
}
