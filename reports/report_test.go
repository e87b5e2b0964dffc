package reports_test

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// reportOf has a scenario for each word: an outcome, or `known` for an expected failure. A + makes it extended.
func reportOf(words string) *reports.Report {
	r := &reports.Report{SchemaVersion: reports.SchemaVersion, Cluster: reports.Cluster{Type: "embedded"}, Settings: reports.Settings{CoreScenarios: 2, Repeat: 1}}
	for word := range strings.FieldsSeq(words) {
		word, extended := strings.CutPrefix(word, "+")
		s := reports.Scenario{ID: "area/" + word, Core: !extended, Outcome: judge.Outcome(word)}
		if word == "known" {
			s.Outcome, s.Expected = judge.Failed, true
		}
		r.Scenarios = append(r.Scenarios, s)
	}
	return r
}

func TestExitStatusAndConformance(t *testing.T) {
	asIs := func(*reports.Report) {}
	for _, test := range []struct {
		words    string
		change   func(*reports.Report)
		status   int
		standing reports.Conformance
	}{
		{"passed passed +unsupported +known", asIs, 0, reports.Conformant},
		{"passed passed +failed", asIs, 1, reports.Conformant},
		{"passed failed", asIs, 1, reports.NotConformant},
		{"passed known", asIs, 0, reports.NotConformant},
		{"failed inconclusive", asIs, 1, reports.NotConformant},
		{"passed inconclusive", asIs, 2, reports.Partial},
		{"passed skipped +passed", asIs, 0, reports.Partial},
		{"skipped skipped +unsupported", asIs, 2, reports.Partial},
		{"", asIs, 2, reports.Partial},
		{"passed passed", func(r *reports.Report) { r.Aborted = "interrupted" }, 2, reports.Partial},
		{"passed passed", func(r *reports.Report) { r.Settings.Fixtures = "mine" }, 0, reports.Partial},
		{"passed passed", func(r *reports.Report) { r.Settings.LabelFilter = "core" }, 0, reports.Partial},
		{"passed passed", func(r *reports.Report) { r.Settings.Focus = "." }, 0, reports.Partial},
		{"passed passed", func(r *reports.Report) { r.Settings.Shard = "1/2" }, 0, reports.Partial},
		{"passed passed", func(r *reports.Report) { r.Cluster.Type = reports.Simulated }, 0, reports.NotApplicable},
	} {
		r := reportOf(test.words)
		test.change(r)
		if r.Conclude(); r.ExitStatus() != test.status || r.Conformance != test.standing {
			t.Errorf("%q with %+v gives %d and %s, not %d and %s", test.words, r.Settings, r.ExitStatus(), r.Conformance, test.status, test.standing)
		}
	}
}

func written(t *testing.T, r *reports.Report, name string) []byte {
	g, dir := gomega.NewWithT(t), t.TempDir()
	g.Expect(r.Write(dir, nil)).To(gomega.Succeed())
	data, err := os.ReadFile(filepath.Join(dir, name))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return data
}

func TestTheFixedFieldsAreThereEvenWhenEmpty(t *testing.T) {
	g, r := gomega.NewWithT(t), reportOf("")
	entry := archive.Describe(&results.Result{Scenario: &scenario.Scenario{}, Unplayed: judge.Verdict{Outcome: judge.Skipped}}, "")
	r.Scenarios = append(r.Scenarios, entry)
	var decoded map[string]any
	g.Expect(json.Unmarshal(written(t, r, "report.json"), &decoded)).To(gomega.Succeed())
	has := gomega.HaveKeyWithValue
	g.Expect(decoded).To(gomega.And(
		has("schemaVersion", 1.0), has("durationSeconds", 0.0),
		has("engine", gomega.And(has("name", ""), has("version", ""))),
		has("cluster", gomega.And(has("type", "embedded"), has("readySeconds", 0.0))),
		has("scenarios", gomega.ConsistOf(gomega.And(
			has("id", ""), has("title", ""), has("rules", []any{}), has("labels", []any{"core"}),
			has("outcome", "skipped"), has("expected", false), has("durationSeconds", 0.0),
		))),
	))
}

func TestJUnitAgreesWithTheExitStatusAndKeepsTextAsText(t *testing.T) {
	g, r := gomega.NewWithT(t), reportOf("failed passed known inconclusive skipped unsupported")
	const text = `</failure> & "quotes" ]]> é`
	r.Scenarios[0].Findings = []judge.Finding{{Message: "advice", Advisory: true}, {Message: text}}
	r.Scenarios[0].Explanation, r.Scenarios[0].Rerun = text+"\x1b\x00", "the command"
	var suites struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Suite    struct {
			Skipped int `xml:"skipped,attr"`
			Failed  []struct {
				Message string `xml:"message,attr"`
				Text    string `xml:",chardata"`
			} `xml:"testcase>failure"`
		} `xml:"testsuite"`
	}
	g.Expect(xml.Unmarshal(written(t, r, "junit.xml"), &suites)).To(gomega.Succeed())
	g.Expect([]int{suites.Tests, suites.Failures, suites.Errors, suites.Suite.Skipped}).To(gomega.Equal([]int{6, 1, 1, 3}))
	g.Expect(suites.Suite.Failed).To(gomega.ConsistOf(gomega.And(
		gomega.HaveField("Message", "FAILED: "+text), gomega.HaveField("Text", gomega.And(gomega.HavePrefix(text), gomega.HaveSuffix("the command"))),
	)))
}

func TestSummaryTellsWhatTheCountsHide(t *testing.T) {
	g, r := gomega.NewWithT(t), reportOf("passed known skipped")
	r.InjectedDefaults = []results.Default{{Field: "parallelism", Value: 2}}
	r.Crashes = []results.Crash{{Cause: "the controller ended", Playing: []string{"area/passed"}}}
	r.Scenarios[0].KnownFailure, r.Scenarios[0].Plays = &reports.KnownFailure{Passed: true}, make([]reports.Play, 2)
	r.Conclude()
	for _, part := range []string{
		"adds spec.parallelism: 2", "the controller ended. In flight: [area/passed]", "listed as a known failure, but passed",
		"reruns: 1", "1 passed, 1 failed (1 expected), 1 skipped", "No: 1 of 2 core scenarios failed",
	} {
		g.Expect(r.Summary()).To(gomega.ContainSubstring(part))
	}
}

func TestFailuresOfferNoEmptyCommand(t *testing.T) {
	r := reportOf("failed")
	r.Scenarios[0].Explanation = "what broke"
	gomega.NewWithT(t).Expect(r.Failures()).To(gomega.HaveSuffix("what broke\n"))
}
