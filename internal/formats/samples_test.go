package formats_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/engine/api"
	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/yamldoc"
	"github.com/wfconform/wfconform/reports"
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
	for _, document := range must(yamldoc.Parse("", []byte(text))) {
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

// The sample waits out a backoff of one hour, and a later step needs a result from before it.
func TestSampleWorkflowInFlightGoesOn(t *testing.T) {
	g, file := gomega.NewWithT(t), sample("workflow-in-flight.json")
	var saved api.Workflow
	g.Expect(json.Unmarshal([]byte(textOf(file)), &saved)).To(gomega.Succeed())
	g.Expect(saved.Status.Phase).To(gomega.Equal(api.Running))
	expectWhole(g, file, must(describe(saved, nil)))

	started, ran := saved.Status.StartedAt.Time, map[string]bool{}
	w := world.New(world.Options{Start: started.Add(time.Minute), OnRevision: func(revision world.Revision) {
		if revision.Pod != nil {
			ran[revision.Pod.Annotations[history.Prefix+"node-name"]] = true
		}
	}})
	defer w.Close()
	g.Expect(w.Create([]byte(textOf(file)))).To(gomega.Equal("sample"))
	for w.Step() {
		continue
	}
	status := w.Workflow("sample").Status
	g.Expect(status.Phase).To(gomega.Equal(api.Succeeded), status.Message)
	g.Expect(ran).To(gomega.Equal(map[string]bool{"sample[1].flaky(1)": true, "sample[2].last": true, "sample.onExit": true}))
	g.Expect(status.FinishedAt.Sub(started)).To(gomega.BeNumerically("~", time.Hour, 30*time.Second))
}
