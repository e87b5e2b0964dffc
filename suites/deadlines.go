package suites

import (
	. "github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/matchers"
	. "github.com/wfconform/wfconform/harness/spec"
)

// Deadlines. The scenario files are in fixtures/deadlines.
var _ = describeArea("deadlines",
	It("max-duration-spans-attempts", "maxDuration counts from the first attempt, and kills the second", Given{
		Rules:    []string{"DEADLINE-01", "DEADLINE-03", "DEADLINE-05"},
		Upstream: []string{"argoproj/argo-workflows#13044"},
		Scaled:   []string{"activeDeadlineSeconds", "backoff.duration", "backoff.maxDuration"},
		Premise: []string{
			"ended($wf(0)) < began($wf(0)) + 28s - 3*2s - 2*reaction",
			"started($wf(1)) < began($wf(0)) + 28s - reaction",
		},
		Manifests: retriedWithinMaxDuration,
	}, func(p *Play) {
		p.By("holding the first attempt, so that counting from the second would show")
		p.Submit()
		p.Wait("began($wf(0)) + 8s")
		p.Finish("$wf(0)", 10)

		p.By("leaving the second, which never ends by itself")
		p.AwaitEnd()

		p.Expect(p.History()).To(matchers.HavePhase(history.Failed))
		p.Expect(p.History()).To(matchers.HaveTree(`
$wf       Retry  Failed
  $wf(0)  Pod    Failed  exit=10
  $wf(1)  Pod    Failed  exit=143
`))
		p.Expect(len(p.Pods("$wf"))).To(Equal(2), "the number of attempts")
		p.Expect(p.History()).To(matchers.HaveTiming("exited($wf(1)) >= began($wf(0)) + 28s"))
		// An executor may take two seconds to deliver the kill, and two more to notice the exit.
		p.Expect(p.History()).To(matchers.HaveTiming("exited($wf(1)) <= began($wf(0)) + 28s + 4*reaction"))
	}),
)

const retriedWithinMaxDuration = `
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  activeDeadlineSeconds: 3600
  templates:
    - name: main
      retryStrategy:
        limit: 2
        backoff: {duration: 2s, maxDuration: 28s}
      container:
        image: busybox
        command: [sh, -c, 'until [ -s /tmp/finish ]; do sleep 0.2; done; exit $(cat /tmp/finish)']
`
