package run

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/internal/redact"
	"github.com/wfconform/wfconform/internal/results"
	"github.com/wfconform/wfconform/reports"
)

// hideSecrets takes the secrets out of a report and its evidence. The verdicts stay those of the run.
func hideSecrets(secrets *redact.Secrets, report *reports.Report, evidence reports.Evidence) {
	// All is read before any is changed, since one file may show the nature of a value that another holds bare.
	for name, data := range evidence {
		if path.Ext(name) == ".log" {
			secrets.Scan(string(data))
		}
	}
	for _, injected := range report.InjectedDefaults {
		secrets.Object(injected.Value)
	}
	results.Rewrite(report, func(text string) string {
		secrets.Scan(text)
		return text
	})
	for name, data := range evidence {
		if path.Ext(name) == ".log" {
			evidence[name] = []byte(secrets.Replace(string(data)))
		}
	}
	for i, entry := range report.Scenarios {
		if hideInScenario(secrets, entry, evidence) {
			report.Scenarios[i].VerdictNeedsSecret = !judgesTheSame(report.Settings, entry, evidence)
		}
	}
	// The report lists only those of the machine's paths that it holds anyway.
	local := map[string]string{}
	results.Rewrite(report, func(text string) string {
		for place, standIn := range report.Local {
			if strings.Contains(text, place) {
				local[secrets.Replace(place)] = secrets.Replace(standIn)
			}
		}
		return secrets.Replace(text)
	})
	report.Local = local
}

// hideInScenario reports whether the scenario's file or histories held a secret.
func hideInScenario(secrets *redact.Secrets, entry reports.Scenario, evidence reports.Evidence) (changed bool) {
	if entry.Source == "" {
		return false
	}
	set := func(name string, hidden []byte) {
		evidence[name], changed = hidden, changed || !bytes.Equal(hidden, evidence[name])
	}
	source, err := secrets.YAML(evidence[entry.Source])
	if err != nil {
		source = []byte("# Not saved, as it could not be searched for secrets.\n")
	}
	set(entry.Source, source)
	for _, play := range entry.Plays {
		set(play.History, secrets.JSONLines(evidence[play.History]))
	}
	return changed
}

// judgesTheSame reports whether the saved evidence gives each play's outcome, and breaks the same checks.
// It leaves the evidence as judging again would write it.
func judgesTheSame(settings reports.Settings, entry reports.Scenario, evidence reports.Evidence) bool {
	again, err := rejudge(settings, entry, evidence)
	return err == nil && again.Outcome == entry.Outcome &&
		slices.EqualFunc(again.Findings, entry.Findings, func(a, b judge.Finding) bool { return a.Check == b.Check }) &&
		slices.EqualFunc(again.Plays, entry.Plays, func(a, b reports.Play) bool { return a.Outcome == b.Outcome })
}
