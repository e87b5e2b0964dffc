package harness

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/target"
)

func TestATargetsOwnRepositoryIsLeftAlone(t *testing.T) {
	g := gomega.NewWithT(t)
	loaded, err := target.Load("reference", target.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(bringsRepository(loaded, "team")).To(gomega.BeFalse())
	loaded.Overlay.Spec = map[string]any{"artifactRepositoryRef": map[string]any{"key": "own"}}
	g.Expect(bringsRepository(loaded, "team")).To(gomega.BeTrue())
}
