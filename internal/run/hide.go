package run

import (
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/redact"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/layout"
)

// hideSecrets takes the installation's values out of the report, and makes its evidence. The verdicts stay those of the run.
// It comes last, as one play may show in an object a value that another shows only in a message.
func (h *harness) hideSecrets() {
	secrets, report := &h.progress.secrets, h.report
	for i, injected := range report.InjectedDefaults {
		report.InjectedDefaults[i].Value = secrets.Setting(injected.Field, injected.Value)
	}
	entries := report.Scenarios
	report.Scenarios = nil
	archive.Rewrite(report, secrets.Replace)
	report.Scenarios = entries
	images := engineImages(h.site.target)
	for i := range entries {
		h.hideScenario(&entries[i], images)
	}
	logs := map[string][]byte{}
	maps.Copy(logs, h.site.clusterLogs)
	if log := h.site.engineLog.Bytes(); len(log) > 0 {
		logs[layout.EngineLog] = log
	}
	for name, log := range logs {
		h.evidence[name] = []byte(secrets.Replace(string(log)))
	}
	keepUsedPaths(report)
}

// hideScenario saves a scenario's evidence, and where it can, tells the verdict in the words that judging that evidence gives.
func (h *harness) hideScenario(entry *reports.Scenario, engineImages []string) {
	result := *h.results[entry.ID]
	scope := scopeOf(&h.progress.secrets, &result)
	result.Scenario, result.Plays = new(*result.Scenario), slices.Clone(result.Plays)
	result.Scenario.Source = scope.Source()
	for i, play := range result.Plays {
		result.Plays[i].History, result.Plays[i].Logs = scope.History(play.History), scope.Logs(play.Logs, engineImages)
	}
	// The result has been described before, and any error reported.
	told, _ := describe(&result, h.report.Settings.Repeat, entry.Rerun, h.evidence)
	entry.Explanation, entry.Tree, entry.Plays = told.Explanation, told.Tree, told.Plays
	*entry = archive.Rewritten(*entry, scope.Replace)
	if entry.Rerun = told.Rerun; len(entry.Plays) == 0 {
		return
	}
	again, err := rejudge(h.report.Settings, *entry, h.evidence)
	if entry.VerdictNeedsSecret = err != nil || !sameVerdict(again, *entry); !entry.VerdictNeedsSecret {
		entry.Reason, entry.Findings, entry.Explanation, entry.Plays = again.Reason, again.Findings, again.Explanation, again.Plays
	}
}

func scopeOf(secrets *redact.Secrets, result *schedule.Result) *redact.Scope {
	var histories []*history.History
	for _, play := range result.Plays {
		histories = append(histories, play.History)
	}
	return secrets.In(result.Scenario, histories...)
}

func sameVerdict(a, b reports.Scenario) bool {
	return a.Outcome == b.Outcome && a.Expected == b.Expected && slices.Equal(a.Seen, b.Seen) &&
		slices.EqualFunc(a.Findings, b.Findings, func(a, b judge.Finding) bool { return a.Check == b.Check && (a.Excuse == "") == (b.Excuse == "") }) &&
		slices.EqualFunc(a.Plays, b.Plays, func(a, b reports.Play) bool { return a.Outcome == b.Outcome })
}

// keepUsedPaths has the report list only those of the machine's paths that it holds anyway.
func keepUsedPaths(report *reports.Report) {
	used := map[string]string{}
	archive.Rewrite(report, func(text string) string {
		for place, standIn := range report.Local {
			if strings.Contains(text, place) {
				used[place] = standIn
			}
		}
		return text
	})
	report.Local = used
}
