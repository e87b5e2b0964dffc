package reports_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// Scenarios that Argo v3.5.5 fails.
const (
	stepHooks   = "hooks/retry-with-steps-hook"
	outlivesTTL = "ttl/retry-outlives-first-ttl"
	beforeTTL   = "ttl/retry-finishes-before-first-ttl"
)

// sample is a report with its evidence.
type sample struct {
	*reports.Report
	evidence reports.Evidence
}

// replayed judges a play that was recorded on Argo v3.5.5, after replacing texts in its history.
func replayed(t *testing.T, id string, replacements ...string) *results.Result {
	return replayedFrom(t, "../harness/judge/testdata/argo-v3.5.5/"+id+".jsonl", id, replacements...)
}

func replayedFrom(t *testing.T, file, id string, replacements ...string) *results.Result {
	g := gomega.NewWithT(t)
	source, err := fs.ReadFile(fixtures.FS(), id+".yaml")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	s, err := scenario.Parse(id, id, source)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	saved, err := os.ReadFile(file)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	h, err := history.Read(strings.NewReader(strings.NewReplacer(replacements...).Replace(string(saved))))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	result := &results.Result{Scenario: s, Plays: []results.Play{{
		Repeat: 1, History: h, Duration: replay.Final(h).Now,
		Logs: map[string][]byte{"engine.log": []byte("level=info msg=\"Processing workflow\"\n")},
	}}}
	result.JudgeAgain(judge.Options{}, 1)
	return result
}

func runOf(t *testing.T, played ...*results.Result) sample {
	run := sample{reportOf(""), reports.Evidence{}}
	run.Engine, run.Settings.CoreScenarios = reports.Engine{Name: "argo", Version: "v3.5.5"}, len(played)
	for _, result := range played {
		result.Conclude(1)
		entry := archive.Describe(result, fmt.Sprintf("wfconform run --focus '^%s$'", result.Scenario.ID))
		gomega.NewWithT(t).Expect(archive.Attach(&entry, result, run.evidence)).To(gomega.Succeed())
		run.Scenarios = append(run.Scenarios, entry)
	}
	run.Conclude()
	return run
}

// sampleRun has two unexpected failures, a known one, two passes and an inconclusive play.
func sampleRun(t *testing.T) sample {
	known := replayed(t, beforeTTL)
	known.Known = &target.KnownFailure{Breaks: []string{"keptUntil"}, Issue: "argoproj/argo-workflows#12636"}
	known.JudgeAgain(judge.Options{}, 1)
	return runOf(t, replayed(t, "retry/steps-exhaust-limit"), replayed(t, "hooks/retry-with-workflow-hooks"), known, replayed(t, stepHooks),
		replayed(t, outlivesTTL), replayed(t, "deadlines/max-duration-cuts-second-attempt", `"played"`, `"spoiled","detail":"a watch broke"`))
}

// markup would leave an attribute, a comment or any element that it is put in. With no slash or dot, it can name a file or a node.
const markup = `x"'>--><img src=x onerror=reportError(1)><script>reportError(2)<style>&amp;{{x}}`

// awkwardRun has markup wherever a user or an engine chooses the text.
func awkwardRun(t *testing.T) sample {
	const text = markup + "</title></pre></svg></script>" + markup
	quoted, _ := json.Marshal(markup)
	result := replayed(t, outlivesTTL, `.A"`, "."+string(quoted[1:]))
	play := &result.Plays[0]
	play.Logs[markup+".log"] = []byte(text + "\xff\x00\x1b[31m\u202e")
	play.History.Events = slices.Insert(play.History.Events, 1,
		history.Event{Action: &history.Action{Text: text}}, history.Event{Mark: &history.Mark{Name: text}},
		history.Event{Fault: &history.Fault{Name: text, Text: text, Change: history.FaultArmed}})
	result.Scenario.ID, result.Scenario.Title, result.Scenario.Features, result.Scenario.Rules = markup+"/b", text, []string{markup}, []string{text}
	run := runOf(t, result, replayed(t, stepHooks))
	run.Engine.Name, run.Aborted, run.SuiteVersion, run.Crashes = text, text, text, []results.Crash{{Cause: text}}
	entry := &run.Scenarios[0]
	entry.Findings, entry.Seen, entry.Plays[0].Reason = []judge.Finding{{Check: text, Message: text}}, []string{text}, text
	entry.KnownFailure = &reports.KnownFailure{Breaks: []string{text}, Reason: "`" + text + "`", Issue: "javascript:reportError(3)"}
	return run
}

// write saves the run and returns its page's path.
func (s sample) write(t *testing.T) string {
	dir := t.TempDir()
	gomega.NewWithT(t).Expect(s.Write(dir, s.evidence)).To(gomega.Succeed())
	return filepath.Join(dir, reports.HTMLFile)
}

func (s sample) page(t *testing.T) string {
	data, err := os.ReadFile(s.write(t))
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return string(data)
}
