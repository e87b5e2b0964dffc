package reports_test

import (
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/reportstest"
)

const saved = `{
  "schemaVersion": 1,
  "engine": {"name": "é", "version": "3.10"},
  "cluster": {"type": "kind"},
  "durationSeconds": 1.5,
  "scenarios": [{"id": "a", "outcome": "failed"}]
}
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	want, err := reports.Read(reportstest.Put(g, dir, "r", saved))
	g.Expect(want, err).To(gomega.HaveField("Engine", reports.Engine{Name: "é", Version: "3.10"}))
	marked, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)
	for _, text := range []string{
		marked, "\ufeff" + saved, strings.ReplaceAll(saved, "\n", "\r\n"), strings.ReplaceAll(saved, "  ", "\t"),
		strings.Replace(saved, "{", `{"addedLater": [1],`, 1),
	} {
		g.Expect(reports.Read(reportstest.Put(g, dir, "r", text))).To(gomega.Equal(want), text)
	}
}

func TestTimesAreInRFC3339(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	read := func(at string) (*reports.Report, error) {
		return reports.Read(reportstest.Put(g, dir, "r", strings.Replace(saved, "{", `{"startedAt": "`+at+`",`, 1)))
	}
	g.Expect(read("2026-01-01T22:04:05.000-05:00")).To(gomega.HaveField("StartedAt", gomega.BeTemporally("==", time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC))))
	for _, at := range []string{"2026-01-02 03:04:05Z", "2026-01-02T04:04:05+0100", "2026-01-01 22:04:05.000 -05:00"} {
		g.Expect(read(at)).Error().To(reportstest.Saying("times must stay in RFC 3339"), at)
	}
}

func TestReadRefusals(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	unmarked, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(saved)
	for text, want := range map[string]string{
		unmarked:                                 "save the file as UTF-8",
		"":                                       "not a wfconform report",
		"{}":                                     "not a wfconform report",
		saved[:len(saved)/2]:                     "not a wfconform report",
		`{"schemaVersion": 2, "scenarios": "x"}`: "has schemaVersion 2, and this wfconform reads 1",

		strings.Replace(saved, `"failed"`, `"failed", "outcome": "passed"`, 1): `duplicate field "scenarios[0].outcome"`,
		strings.Replace(saved, `"failed"`, `"Failed"`, 1):                      `the outcome "Failed"`,
	} {
		g.Expect(reports.Read(reportstest.Put(g, dir, "r", text))).Error().To(gomega.MatchError(gomega.ContainSubstring(want)), text)
	}
}
