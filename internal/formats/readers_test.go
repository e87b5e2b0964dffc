package formats_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/explore"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/exploration"
)

// reader is a way in which a file enters wfconform.
type reader struct {
	name, sample string
	// isRecord is set for the files that wfconform writes, which have no kind, and a larger limit.
	isRecord bool
	// read describes all that was understood of a file, and nothing of its name.
	read func(file string) (string, error)
}

const (
	sampleScenario = "scenarios/sample/passes.yaml"
	sampleReport   = "run/report.json"
	sampleHistory  = "run/evidence/sample/fails/play-1/history.jsonl"
	sampleFindings = "explored/findings.json"
	sampleCorpus   = "explored/corpus.json"
)

func readers() []reader {
	return []reader{
		{name: "scenario", sample: sampleScenario, read: readScenario},
		{name: "simulate", sample: "workflow.yaml", read: func(file string) (string, error) { return wfconform("simulate", "-o", "json", file) }},
		{name: "check", sample: "workflow.yaml", read: readChecked},
		{name: "record", sample: "workflow.yaml", read: readRecorded},
		{name: "target", sample: "target.yaml", read: readTarget},
		{name: "manifests", sample: "manifests.yaml", read: readManifests},
		{name: "report", sample: sampleReport, isRecord: true, read: func(file string) (string, error) { return describe(reports.Read(file)) }},
		{name: "history", sample: sampleHistory, isRecord: true, read: func(file string) (string, error) { return describe(history.ReadFile(file)) }},
		{name: "findings", sample: sampleFindings, isRecord: true, read: readFindings},
		{name: "corpus", sample: sampleCorpus, isRecord: true, read: func(file string) (string, error) { return describe(explore.ReadCorpus(file)) }},
	}
}

func readFindings(file string) (string, error) {
	var report exploration.Report
	err := exploration.ReadVersioned(file, "report of an exploration", exploration.SchemaVersion, &report)
	return describe(report, err)
}

func (r reader) content() content {
	c := content{text: textOf(sample(r.sample))}
	for _, document := range must(format.ReadFile(sample(r.sample))) {
		c.documents = append(c.documents, document.Value().(object))
	}
	return c
}

func describe[T any](value T, err error) (string, error) {
	if err != nil {
		return "", err
	}
	text, err := json.MarshalIndent(value, "", " ")
	return string(text), err
}

// readScenario goes by way of the file's folder, where the extension counts.
func readScenario(file string) (string, error) {
	scenarios, err := scenario.LoadPath(filepath.Dir(file))
	if err != nil {
		return "", err
	}
	s := scenarios[0]
	s.ID = "sample"
	return describe([]any{s, s.Instantiate(scenario.Instance{Token: "t", Scale: 2})}, nil)
}

// readRecorded reads the scenario that record writes, whose style follows the file's.
func readRecorded(file string) (string, error) {
	out := filepath.Join(filepath.Dir(file), "recorded", "scenario.yaml")
	if _, err := wfconform("record", "--cluster", "simulated", "--out", out, file); err != nil {
		return "", err
	}
	return readScenario(out)
}

var placeInJSON = regexp.MustCompile(`(?m)^ *"(file|line)": .*\n`)

// readChecked takes few paths, as each form would walk them again.
func readChecked(file string) (string, error) {
	output, err := wfconform("check", "--engine-version", "v4.1.2", "--max-paths", "12", "-o", "json", file)
	if err == nil || strings.Contains(output, `"status": "partly checked"`) {
		return placeInJSON.ReplaceAllString(output, ""), nil
	}
	_, err = wfconform("check", "--engine-version", "v4.1.2", file)
	return "", err
}

func readTarget(file string) (string, error) {
	t, err := target.Load(file, target.Options{})
	if err != nil {
		return "", err
	}
	text, err := describe([]any{t, fmt.Sprint(t.Features, t.KnownFailures)}, nil)
	// A source is written as a digest of where its target lies, and each form lies elsewhere.
	return regexp.MustCompile(`"manifests/[0-9a-f]+"`).ReplaceAllString(text, `"manifests"`), err
}

// readManifests has a target name the file's folder.
func readManifests(file string) (string, error) {
	naming := filepath.Join(filepath.Dir(file), "target")
	if err := os.WriteFile(naming, []byte("{apiVersion: wfconform/v1, kind: Target, name: t, setup: {cluster: [.]}}"), 0o644); err != nil {
		return "", err
	}
	t, err := target.Load(naming, target.Options{})
	if err != nil {
		return "", err
	}
	return describe(t.Manifests(t.Setup.Cluster, target.Variables{"namespace": "007"}))
}
