package formats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/explore"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/exploration"
)

// lost lists the places at which now lacks a value of saved. It may have more.
func lost(at string, saved, now any) []string {
	var places []string
	switch saved := saved.(type) {
	case object:
		fields, _ := now.(object)
		for key, value := range saved {
			places = append(places, lost(at+"."+key, value, fields[key])...)
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(saved) {
			return []string{at}
		}
		for i, item := range saved {
			places = append(places, lost(fmt.Sprintf("%s[%d]", at, i), item, items[i])...)
		}
	default:
		if saved != now {
			return []string{at}
		}
	}
	return places
}

func valuesOf(text string) []any {
	var values []any
	for _, document := range must(format.Parse("", []byte(text))) {
		values = append(values, document.Value())
	}
	return values
}

func expectWhole(g gomega.Gomega, file, written string) {
	g.Expect(lost(file, valuesOf(textOf(file)), valuesOf(written))).To(gomega.BeEmpty())
}

// An unknown field is an error in these two, so what loads is whole.
func TestSampleScenariosAndTargetOpen(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(wfconform("lint", sample("scenarios"))).To(gomega.HavePrefix("No problems"))
	g.Expect(wfconform("simulate", sample(sampleScenario))).To(gomega.ContainSubstring("Scenario passed"))

	loaded, err := target.Load(sample("target.yaml"), target.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect([]any{loaded.Name, loaded.Version, loaded.Scale(), *loaded.Limits.Retention}).To(gomega.Equal([]any{"échantillon", "3.10", 2, 2}))
	g.Expect(loaded.KnownFailure("sample/fails")).To(gomega.HaveField("Breaks", []string{"phase"}))
	g.Expect(loaded.Manifests(loaded.Setup.Cluster, target.Variables{"namespace": "n"})).
		To(gomega.HaveExactElements(gomega.HaveField("GetNamespace()", "n"), gomega.HaveField("GetKind()", "Deployment")))
}

func TestSampleRunOpensWhole(t *testing.T) {
	g := gomega.NewWithT(t)
	report := must(reports.Read(sample(sampleReport)))
	expectWhole(g, sample(sampleReport), must(describe(report, nil)))
	g.Expect(report.Scenarios).NotTo(gomega.BeEmpty())
	for _, entry := range report.Scenarios {
		for _, play := range entry.Plays {
			file := filepath.Join(sample("run"), play.History)
			var written strings.Builder
			g.Expect(must(history.ReadFile(file)).Write(&written)).To(gomega.Succeed())
			expectWhole(g, file, written.String())
		}
	}
}

func TestSampleRunIsJudgedAsItWas(t *testing.T) {
	g, out := gomega.NewWithT(t), t.TempDir()
	g.Expect(wfconform("judge", sample("run"), "--out", out)).NotTo(gomega.ContainSubstring("[was"))
	saved, judged := must(reports.Read(sample(sampleReport))), must(reports.Read(filepath.Join(out, reports.JSONFile)))
	g.Expect(judged.Altered).To(gomega.BeEmpty(), "the checksum or a digest has changed its meaning")
	for i, entry := range saved.Scenarios {
		g.Expect(judged.Scenarios[i]).To(gomega.And(gomega.HaveField("Outcome", entry.Outcome), gomega.HaveField("Tree", entry.Tree)))
	}
}

func TestSampleExplorationOpensWhole(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	expectWhole(g, sample(sampleFindings), must(readFindings(sample(sampleFindings))))
	expectWhole(g, sample(sampleCorpus), string(must(explore.ReadCorpus(sample(sampleCorpus))).Encode()))

	g.Expect(os.CopyFS(dir, os.DirFS(sample("explored")))).To(gomega.Succeed())
	folder := must(exploration.Open(dir))
	defer folder.Release()
	g.Expect(folder.Earlier).To(gomega.ConsistOf(gomega.HaveField("Source", gomega.ContainSubstring("containerSet"))))
}
