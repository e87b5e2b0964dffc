package suites

import (
	"fmt"

	. "github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/matchers"
	. "github.com/wfconform/wfconform/harness/spec"
)

// Retries. The scenario files are in fixtures/retry.
var _ = describeArea("retry",
	DescribeTable("policy", "retryPolicy decides by the phase of the attempt", policyRow.given, func(p *Play, row policyRow) {
		p.Submit()
		if row.failure.needsKill {
			p.AwaitNode("$wf(0)", history.Running)
			p.KillContainer("$wf(0)")
		}
		p.AwaitEnd()

		first := p.Node("$wf(0)").Phase
		p.Expect(first).To(BeElementOf(row.failure.phases), "the first attempt")
		if row.retried {
			p.Expect(p.History()).To(matchers.HavePhase(history.Succeeded))
			p.Expect(len(p.Pods("$wf"))).To(Equal(2), "the number of attempts")
		} else {
			p.Expect(p.History()).To(matchers.HavePhase(first))
			p.Expect(len(p.Pods("$wf"))).To(Equal(1), "the number of attempts")
		}
	},
		Entry("on-failure-exit-code", policyRow{policy: "OnFailure", failure: badExit, retried: true}),
		Entry("on-failure-signal", policyRow{policy: "OnFailure", failure: ownSignal, retried: true}),
		Entry("on-failure-no-output", policyRow{policy: "OnFailure", failure: noOutput}),
		Entry("on-error-exit-code", policyRow{policy: "OnError", failure: badExit}),
		Entry("on-error-signal", policyRow{policy: "OnError", failure: ownSignal}),
		Entry("on-error-no-output", policyRow{policy: "OnError", failure: noOutput, retried: true}),
		Entry("always-no-output", policyRow{policy: "Always", failure: noOutput, retried: true}),
		Entry("always-killed", policyRow{policy: "Always", failure: killedFromOutside, retried: true}),
	),
)

type policyRow struct {
	policy  string
	failure attemptFailure
	retried bool
}

// attemptFailure is a way for a first attempt to go wrong, with the phases that it may then have.
type attemptFailure struct {
	script    string
	phases    []history.Phase
	needsKill bool
}

var (
	badExit   = attemptFailure{script: "exit 1", phases: []history.Phase{history.Failed}}
	ownSignal = attemptFailure{script: "kill -KILL $$$$", phases: []history.Phase{history.Failed}} // Kubernetes reads $$ as $.
	noOutput  = attemptFailure{script: "rm /tmp/out", phases: []history.Phase{history.Error}}
	// The kill takes an executor in the container with it.
	killedFromOutside = attemptFailure{
		script: "until [ -s /tmp/finish ]; do sleep 0.2; done", phases: []history.Phase{history.Failed, history.Error}, needsKill: true,
	}
)

func (row policyRow) given() Given {
	given := Given{Rules: []string{"RETRY-05", "RETRY-14", "RETRY-18"}, Manifests: fmt.Sprintf(failsOnce, row.policy, row.failure.script)}
	if row.failure.needsKill {
		given.Rules, given.Uses, given.Features = []string{"RETRY-05", "FAULT-11"}, []string{"killContainer"}, []string{"faults"}
	}
	return given
}

const failsOnce = `
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      retryStrategy: {limit: 2, retryPolicy: %s}
      container:
        image: busybox
        command: [sh, -c]
        args:
          - |
            echo done > /tmp/out
            [ {{retries}} = 0 ] || exit 0
            %s
      outputs:
        parameters: [{name: out, valueFrom: {path: /tmp/out}}]
`
