package suites

import (
	. "github.com/onsi/gomega"
	"k8s.io/utils/ptr"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/matchers"
	. "github.com/wfconform/wfconform/harness/spec"
)

// Hooks and exit handlers. The scenario files are in fixtures/hooks.
var _ = describeArea("hooks",
	It("hooks-are-not-attempts", "The hooks of a retried step are not its attempts, and the next step gets the last attempt's output", Given{
		Rules:     []string{"RETRY-04", "HOOK-05", "HOOK-06", "HOOK-07"},
		Upstream:  []string{"argoproj/argo-workflows#11589", "argoproj/argo-workflows#12109"},
		Uses:      []string{"logs"},
		Manifests: retriedStepWithHooks,
	}, func(p *Play) {
		p.By("letting a hook succeed while the first attempt runs")
		p.Submit()
		p.AwaitNode("a.hooks.running", history.Succeeded)
		p.Expect(p.Node("a").Phase.Final()).To(BeFalse(), "a hook must not end its step")

		p.By("failing that attempt")
		p.Finish("a(0)", 1)
		p.AwaitEnd()

		p.Expect(p.History()).To(matchers.HavePhase(history.Succeeded))
		p.Expect(len(p.Pods("a"))).To(Equal(2), "the number of attempts")
		p.Expect(p.History()).To(matchers.HaveOrder("exited(a(1)) < created(a.hooks.succeeded) < exited(a.hooks.succeeded) < created(b)"))
		p.Expect(ptr.Deref(p.Node("b").Inputs.Parameter("from"), "")).To(Equal("attempt 1"), "the input of b")
		p.Expect(p.Logs("b")).To(ContainSubstring("b got: attempt 1"))
	}),
)

// The step and its hooks all write an output of the same name.
const retriedStepWithHooks = `
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      steps:
        - - name: a
            template: flaky
            hooks:
              running: {expression: 'steps.a.status == "Running"', template: hook}
              succeeded: {expression: 'steps.a.status == "Succeeded"', template: hook}
        - - name: b
            template: print
            arguments:
              parameters: [{name: from, value: "{{steps.a.outputs.parameters.from}}"}]
    - name: flaky
      retryStrategy: {limit: 1}
      container:
        image: busybox
        command: [sh, -c]
        args:
          - |
            echo "attempt {{retries}}" > /tmp/from
            [ {{retries}} = 0 ] || exit 0
            until [ -s /tmp/finish ]; do sleep 0.2; done; exit $(cat /tmp/finish)
      outputs:
        parameters: [{name: from, valueFrom: {path: /tmp/from}}]
    - name: hook
      container:
        image: busybox
        command: [sh, -c, echo a hook > /tmp/from]
      outputs:
        parameters: [{name: from, valueFrom: {path: /tmp/from}}]
    - name: print
      inputs:
        parameters: [{name: from}]
      container:
        image: busybox
        command: [echo, "b got: {{inputs.parameters.from}}"]
`
