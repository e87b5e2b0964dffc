package reports_test

import (
	"encoding/json"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/reportstest"
)

// FuzzRead holds that a report which opens can be shown, is no regression on itself, and is the same when it is saved again.
func FuzzRead(f *testing.F) {
	f.Add(saved)
	f.Add(`{schemaVersion: "1", cluster: {type: kind}, startedAt: 2026-01-02 03:04:05+0100, settings: {repeat: 2, shard: 1/2, featureScenarios: {f: 1}},
  features: [{name: f, total: 1}], crashes: [{}], scenarios: [{id: a/b, outcome: failed, durationSeconds: "1.5", features: [f], rate: {repeats: 2},
  findings: [{check: phase}], knownFailure: {breaks: [tree]}, plays: [{repeat: 1, outcome: passed}]}, {id: c, outcome: skipped}]}`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		g := gomega.NewWithT(t)
		r, err := reports.Read(reportstest.Put(g, dir, "r", text))
		if err != nil {
			return
		}
		comparison := archive.Compare(r, r)
		_ = r.Summary() + r.Failures() + r.Markdown() + comparison.Text() + comparison.Markdown()
		g.Expect(comparison.Regressions()).To(gomega.BeZero())
		written, err := json.Marshal(r)
		if err != nil {
			t.Skip("Go reads some time zones that it does not write")
		}
		again, err := reports.Read(reportstest.Put(g, dir, "r", string(written)))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(json.Marshal(again)).To(gomega.Equal(written))
	})
}
