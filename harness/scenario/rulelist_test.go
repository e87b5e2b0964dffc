package scenario

import (
	"errors"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/scenario/rules"
)

func TestABrokenRuleListIsToldOnce(t *testing.T) {
	sound := builtInRules
	t.Cleanup(func() { builtInRules = sound })
	builtInRules = func() (rules.List, error) { return nil, errors.New("rules/dag.yaml:3: broken") }
	g, said := gomega.NewWithT(t), gomega.MatchError("the rule list cannot be read: rules/dag.yaml:3: broken")
	g.Expect(Load(fixtures.FS(), "fixtures")).Error().To(said)
	g.Expect(LoadPath("../../fixtures/steps/unreadable-when-or-list.yaml")).Error().To(said)
}
