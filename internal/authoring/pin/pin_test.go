package pin_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/authoring/pin"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/reportstest"
)

const stored = `# Ours.
apiVersion: wfconform/v1
kind: Target
name: acme
version: "2.10"
knownFailures:
  # Since the rewrite.
  - scenario: a
    breaks: [steps, phase] # It hangs.
    reason: why
  - {scenario: b, breaks: [tree]}
  - {scenario: x, breaks: [phase], versions: "<2"}
  - {scenario: y, symptoms: ['[phase] other']}
`

func TestAStoredTargetIsPinnedToWhatWasSeenAndNothingElse(t *testing.T) {
	g := gomega.NewWithT(t)
	hang := judge.Verdict{Outcome: judge.Failed, Findings: []judge.Finding{
		{Check: "steps", Message: "waited for $wf to finish, but nothing changed for 66.6s: the engine hangs"},
		{Check: "phase", Message: "the workflow is Running, not Failed"},
	}}
	run := reportstest.SmallRun("a=failed b=failed x=failed y=failed")
	for i := range run.Scenarios {
		run.Scenarios[i].Findings = hang.Findings
	}
	pinned, left, err := pin.Target("target.yaml", []byte(stored), []reports.Saved{{Report: run}, {Report: run}})
	g.Expect(left, err).To(gomega.Equal([]string{"b", "x"}))
	g.Expect(string(pinned)).To(gomega.Equal(`# Ours.
apiVersion: wfconform/v1
kind: Target
name: acme
version: "2.10"
knownFailures:
  # Since the rewrite.
  - scenario: a
    symptoms: # It hangs.
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs'
      - '[phase] the workflow is Running, not Failed'
    reason: why
  - {scenario: b, breaks: [tree]}
  - {scenario: x, breaks: [phase], versions: "<2"}
  - {scenario: y, symptoms: ['[phase] other']}
`))
	covers := func(text string) bool {
		loaded, err := target.Load(reportstest.Put(g, t.TempDir(), "target.yaml", text), target.Options{})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		return hang.IsKnownAs(loaded.KnownFailure("a"), judge.Hang)
	}
	g.Expect(covers(stored)).To(gomega.BeFalse())
	g.Expect(covers(string(pinned))).To(gomega.BeTrue())
}

func TestAnotherKindOfFileIsRefused(t *testing.T) {
	gomega.NewWithT(t).Expect(pin.Target("a.yaml", []byte("kind: Scenario"), nil)).Error().To(reportstest.Saying("not a target file"))
}
