package target_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/target"
)

func TestAffectedJoinsTheRangesOfAScenario(t *testing.T) {
	g := gomega.NewWithT(t)
	dir := folder(t, map[string]string{"t.yaml": head + `name: acme
version: v2.0.0
knownFailures:
  - {scenario: joined, versions: ">=1.2 <1.4", breaks: [phase]}
  - {scenario: joined, versions: ">=1.4 <=1.4.2 || 2.0.0 || >2.3", breaks: [phase]}
  - {scenario: always, breaks: [phase]}
  - {scenario: mended, breaks: [phase]}
  - {scenario: mended, versions: "~1.5", fixed: true}
`})
	loaded, err := target.Load(filepath.Join(dir, "t.yaml"), target.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	for id, spans := range map[string]string{
		"joined": "[{1.2.0 1.4.3} {2.0.0 2.0.1} {2.4.0 <nil>}]", "always": "[{<nil> <nil>}]", "mended": "[{<nil> 1.5.0} {1.6.0 <nil>}]", "sound": "[]",
	} {
		g.Expect(fmt.Sprint(loaded.Affected(id))).To(gomega.Equal(spans), id)
	}
}
