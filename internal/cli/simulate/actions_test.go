package simulate_test

import (
	"strings"
	"testing"
)

func TestAnActionBeforeAnyWorkflowExistsIsAnError(t *testing.T) {
	const head = "{apiVersion: wfconform/v1, kind: Scenario, title: t, timeout: 1m, "
	file := workflow("", sh("main", "true"))
	run(t, head+"steps: [await: {phase: Running}, submit: {workflow: wf}]}\n"+file, "--at", "1s stop").expect(2, "cannot stop at 1s: no Workflow has been created")
	// The reason why there is none says more.
	run(t, head+"}\n"+strings.Replace(file, "name: w}", "name: W_}", 1), "--at", "1s stop").expect(2, "metadata.name")
}
