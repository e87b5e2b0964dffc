package target_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/target"
)

func TestAForkDropsAFailureThatItInherits(t *testing.T) {
	const id, fork = "dag/global-output", "extends: argo\nknownFailures: [{scenario: dag/global-output, fixed: true, versions: '>=4.1.2'}]"
	g := gomega.NewWithT(t)
	fixed := mustLoad(t, fork, target.Options{Version: "v4.1.2"})
	g.Expect(fixed.KnownFailure(id)).To(gomega.BeNil())
	g.Expect(fixed.KnownFailure("dag/nested-error-is-not-hidden")).NotTo(gomega.BeNil())
	g.Expect(mustLoad(t, fork, target.Options{Version: "v4.1.1"}).KnownFailure(id)).NotTo(gomega.BeNil())
}

func TestAKnownFailureMustSayHowItFails(t *testing.T) {
	for entry, want := range map[string]string{
		"symptoms: ['it hangs']":                 "does not start with a check in brackets",
		"symptoms: ['[stepz] it hangs']":         "does not start with a check in brackets",
		"symptoms: ['[steps] *']":                "would excuse anything",
		"symptoms: ['[steps] a'], fixed: true":   "either its `symptoms` or `fixed: true`",
		"symptoms: ['[tree] a'], breaks: [tree]": "either its `symptoms` or `fixed: true`",
	} {
		_, err := load(t, "name: e\nknownFailures: [{scenario: s, "+entry+"}]", target.Options{})
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring(want)), entry)
	}
}

func TestEveryKnownFailureOfArgoIsPinned(t *testing.T) {
	g := gomega.NewWithT(t)
	argo, err := target.Load("argo", target.Options{Version: "v4.1.2"})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	for _, known := range argo.KnownFailures {
		g.Expect(known.Symptoms).NotTo(gomega.BeEmpty(), known.Scenario)
	}
}
