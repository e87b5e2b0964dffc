package terminal_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/reports/terminal"
)

var commands = []string{
	"::error::x", "a\n::stop-commands::x", "  \t::warning::x", "a\r::error::x", "\u00a0\ufeff::error::x", "a\n\n :::error::x",
	"a ##[error]x", "###[group]x", "a ##vso[task.complete]", "##teamcity[buildProblem]", "\x1b[2J", "\u009b2J",
}

const acts = `(?m)^[\s\p{Z}\p{Cf}]*::|##\w*\[|[\r\x1b\x{9b}]`

func TestNoCommandPassesAWriterInAnyPieces(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, command := range commands {
		g.Expect(command).To(gomega.MatchRegexp(acts))
		for cut := range len(command) {
			var out strings.Builder
			writer := terminal.NewWriter(&out)
			g.Expect(writer.Write([]byte(command[:cut]))).To(gomega.Equal(cut))
			g.Expect(writer.Write([]byte(command[cut:]))).To(gomega.Equal(len(command) - cut))
			g.Expect(writer.Flush()).To(gomega.Succeed())
			g.Expect(out.String()).To(gomega.And(gomega.Equal(terminal.Inert(command)), gomega.Not(gomega.MatchRegexp(acts))))
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	const text = "## Heading [a]\nstd::string at [::1]:80\n:4\n\tünï 日本"
	gomega.NewWithT(t).Expect(terminal.Inert(text)).To(gomega.Equal(text))
}

func TestJSONAndYAMLKeepTheirValues(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, command := range commands {
		value := map[string][]string{"a": {command, command + "\nmore\n"}}
		asJSON, _ := json.MarshalIndent(value, "", " ")
		g.Expect(terminal.Inert(string(asJSON))).To(gomega.And(gomega.MatchJSON(asJSON), gomega.Not(gomega.MatchRegexp(acts))))
		asYAML, err := yaml.JSONToYAML([]byte(terminal.Inert(string(asJSON))))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(terminal.InertYAML(string(asYAML))).To(gomega.And(gomega.MatchYAML(asYAML), gomega.Not(gomega.MatchRegexp(acts))))
	}
}
