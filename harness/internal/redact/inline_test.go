package redact_test

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/internal/redact"
)

func TestACredentialThatIsWrittenInlineIsHidden(t *testing.T) {
	const secret, tag = "Capybara77", "{{workflow.parameters.whom}}"
	for _, location := range []string{
		`url: "https://me:SECRET@files.test/report?edition=Pangolin1"`,
		`url: "https://SECRET@files.test/report?author=Pangolin1"`,
		`url: "https://files.test/report?edition=Pangolin1&X-Amz-Signature=SECRET%3D"`,
		`url: "https://files.test/report", headers: [{name: Authorization, value: "Bearer SECRET"}, {name: Accept, value: Pangolin1}]`,
		`url: "https://files.test/report/Pangolin1", headers: [{name: X-Api-Key, value: "SECRET"}]`,
	} {
		for _, spelt := range []string{secret, tag} {
			g := gomega.NewWithT(t)
			inputs := func(value string) string {
				return "inputs: {artifacts: [{name: in, path: /in, http: {" + strings.Replace(location, "SECRET", value, 1) + "}}]}"
			}
			text := greeting + "      " + inputs(spelt) + "\n"
			if spelt == tag {
				text = strings.Replace(text, "Zanzibar", secret, 1)
			}
			h := playOf(object(g, "{status: {message: cannot fetch with "+secret+", nodes: {n: {"+inputs(secret)+"}}}}"), nil)
			scope := new(redact.Secrets).In(parse(g, text), h)
			g.Expect(string(scope.Source())).To(gomega.And(gomega.Not(gomega.ContainSubstring(secret)), gomega.ContainSubstring("Pangolin1")))
			g.Expect(written(g, scope.History(h))).NotTo(gomega.ContainSubstring(secret))
		}
	}
}
