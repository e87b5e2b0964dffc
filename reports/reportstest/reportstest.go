// Package reportstest makes small reports for tests.
package reportstest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// SmallSuite has the core scenarios a and b, and x and y, which need the feature `cap`.
var SmallSuite = []*scenario.Scenario{
	{ID: "a", Source: []byte("a")}, {ID: "b", Source: []byte("b")},
	{ID: "x", Source: []byte("x"), Features: []string{"cap"}}, {ID: "y", Source: []byte("y"), Features: []string{"cap"}},
}

// SmallRun is a run of SmallSuite on a real cluster. Each word is ID=OUTCOME, where `known` is an expected failure. Other ids are added scenarios.
func SmallRun(words string, changes ...func(*reports.Report)) *reports.Report {
	r := &reports.Report{
		SchemaVersion: reports.SchemaVersion, SuiteVersion: "v1.0.0", FixturesDigest: scenario.SuiteDigest(SmallSuite),
		Engine: reports.Engine{Name: "acme", Version: "v2.0.0"}, Target: reports.Target{Name: "acme.yaml", Digest: "sha256:7a", Features: []string{"cap"}},
		Cluster: reports.Cluster{Type: "kind"}, StartedAt: time.Date(2026, 1, 2, 3, 0, 0, 0, time.UTC), DurationSeconds: 60, Line: "4.1",
		Settings: reports.Settings{Scale: 1, Repeat: 1, Scenarios: 4, CoreScenarios: 2, FeatureScenarios: map[string]int{"cap": 2}},
	}
	for word := range strings.FieldsSeq(words) {
		id, outcome, _ := strings.Cut(word, "=")
		s := reports.Scenario{ID: id, Digest: format.Digest([]byte(id)), Core: id == "a" || id == "b", Outcome: judge.Outcome(outcome)}
		if id == "x" || id == "y" {
			s.Features = []string{"cap"}
		} else if !s.Core {
			archive.MarkAdded(&s)
		}
		if outcome == "known" {
			s.Outcome, s.Expected = judge.Failed, true
		}
		if s.Outcome == judge.Failed {
			s.Harm = judge.WrongOutcome
		}
		s.Plays = []reports.Play{{Repeat: 1, Scale: 1, Outcome: s.Outcome, DurationSeconds: 10}}
		r.Scenarios = append(r.Scenarios, s)
	}
	for _, change := range changes {
		change(r)
	}
	r.Conclude()
	return r
}

// AllPass is the words of a SmallRun in which all passes.
const AllPass = "a=passed b=passed x=passed y=passed"

// OnDisk writes a report, edits its file by pairs of old and new text, and opens it.
func OnDisk(t *testing.T, r *reports.Report, edits ...string) reports.Saved {
	g, dir := gomega.NewWithT(t), t.TempDir()
	g.Expect(r.Write(dir, nil)).To(gomega.Succeed())
	text := ContentOf(g, dir, reports.JSONFile)
	for i := 0; i < len(edits); i += 2 {
		g.Expect(text).To(gomega.ContainSubstring(edits[i]))
		text = strings.ReplaceAll(text, edits[i], edits[i+1])
	}
	Put(g, dir, reports.JSONFile, text)
	opened, err := reports.Open(dir)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return opened
}

// ContentOf reads a file.
func ContentOf(g gomega.Gomega, dir, name string) string {
	data, err := os.ReadFile(filepath.Join(dir, name))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return string(data)
}

// AsShard changes a SmallRun into a shard.
func AsShard(index, count int) func(*reports.Report) {
	return func(r *reports.Report) { r.Settings.Shard = fmt.Sprintf("%d/%d", index, count) }
}

// Saying matches an error by a part of its message.
func Saying(part string) gomega.OmegaMatcher { return gomega.MatchError(gomega.ContainSubstring(part)) }

// Put writes a file, and returns its path.
func Put(g gomega.Gomega, dir, name, text string) string {
	file := filepath.Join(dir, name)
	g.Expect(os.MkdirAll(filepath.Dir(file), 0o755)).To(gomega.Succeed())
	g.Expect(os.WriteFile(file, []byte(text), 0o644)).To(gomega.Succeed())
	return file
}
