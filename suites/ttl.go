package suites

import (
	. "github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/matchers"
	. "github.com/wfconform/wfconform/harness/spec"
)

// Time to live. The scenario files are in fixtures/ttl.
var _ = describeArea("ttl",
	It("retry-after-repair", "A workflow that is retried once its cause of failure is mended outlives the TTL of that failure", Given{
		Rules:     []string{"TTL-01", "TTL-05", "CONTROL-10"},
		Upstream:  []string{"argoproj/argo-workflows#12636"},
		Uses:      []string{"patch", "retry"},
		Observes:  []string{"ConfigMap"},
		Scaled:    []string{"secondsAfterFailure", "secondsAfterSuccess"},
		Premise:   []string{"retried < failed + 10s - reaction"},
		Manifests: failsUntilMended,
	}, func(p *Play) {
		p.Submit()
		p.AwaitPhase(history.Failed, As("failed"))

		p.By("mending the ConfigMap, and retrying within the TTL")
		p.Patch("ConfigMap", "service", map[string]any{"data": map[string]any{"state": "up"}})
		p.Retry(As("retried"))
		p.AwaitPhase(history.Running)

		p.By("holding the step until the first TTL is past")
		p.Wait("failed + 10s + 3*reaction")
		p.Expect(p.Workflow().Deleted).To(BeNil(), "a running workflow must be kept")
		p.Finish("a", 0)

		p.By("waiting out the TTL of its success")
		p.AwaitEnd()
		p.Expect(p.History()).To(matchers.HavePhase(history.Succeeded))
		p.AwaitEvent("deleted")
		p.Expect(p.History()).To(matchers.HaveTiming("deleted >= completed + 5s"))
		p.Expect(p.History()).To(matchers.HaveTiming("deleted <= completed + 5s + 2*reaction"))
		p.Expect(p.Objects("ConfigMap")).To(ContainElement(
			HaveField("Object", HaveKeyWithValue("data", HaveKeyWithValue("state", "up"))),
		), "what the workflow only read must outlast it")
	}),
)

const failsUntilMended = `
apiVersion: v1
kind: ConfigMap
metadata: {name: service}
data: {state: down}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  ttlStrategy: {secondsAfterFailure: 10, secondsAfterSuccess: 5}
  templates:
    - name: main
      dag:
        tasks: [{name: a, template: call}]
    - name: call
      container:
        image: busybox
        env:
          - {name: STATE, valueFrom: {configMapKeyRef: {name: service, key: state}}}
        command: [sh, -c]
        args:
          - |
            [ "$STATE" = up ] || exit 1
            until [ -s /tmp/finish ]; do sleep 0.2; done; exit $(cat /tmp/finish)
`
