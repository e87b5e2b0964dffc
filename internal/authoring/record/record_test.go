package record

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

func prepare(t *testing.T, input string, options Options) *Input {
	t.Helper()
	documents, err := format.Parse("f", []byte(input))
	if err != nil {
		t.Fatal(err)
	}
	options.Timeout = DefaultTimeout
	in, err := Prepare(documents, options)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func specOf(t *testing.T, text string) any {
	t.Helper()
	documents, err := format.Parse("f", []byte(text))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return documents[0].At("spec").Value()
}

func TestValuesSurviveBeingWrittenAgain(t *testing.T) {
	awkward, _ := json.Marshal([]any{"yes", "Off", "1", "1e3", "null", "~", "", "a: b", "-", "{{x}}", " a\nb", "\n\na", "a \nb\n\n", "\ta\n", "é\x1b", "---\n...", 1, 1.5, true, nil})
	for _, input := range []string{
		`{"spec": {"templates": [{"steps": [[{"withItems": ` + string(awkward) + `}]]}]}}`,
		"spec:\n  templates:\n  - steps: [[{withItems: " + string(awkward) + "}]]",
		"spec:\n  podSpecPatch: >\n    a\n    b\n\n      c\n  onExit:\n  nodeSelector: {a: b, # c\n    d: }",
		"spec:\n  templates:\n  - &t {name: a, timeout: &s 1s}\n  - {<<: *t, name: b}\n  - {name: c, timeout: *s}",
	} {
		if difference := cmp.Diff(specOf(t, input), specOf(t, prepare(t, input, Options{AsIs: true}).encoded)); difference != "" {
			t.Errorf("%s\nchanged:\n%s", input, difference)
		}
	}
}

func TestSideEffectsNeedLeave(t *testing.T) {
	const input = `spec: {entrypoint: ENTRY, templates: [{name: call, TEMPLATE}, {name: hold, suspend: {}}]}`
	for template, want := range map[string]string{
		"http: {url: 'http://shop.test'}":                                     `send the request of the HTTP template "call"`,
		"resource: {action: delete, flags: [pods, --all]}":                    `delete the object of the resource template "call"`,
		"steps: [[{name: a, inline: {plugin: {slack: {text: a}}}}]]":          "",
		"inputs: {artifacts: [{name: in, http: {url: 'http://shop.test'}}]}":  `reach the http location of the artifact "in"`,
		"inputs: {artifacts: [{name: in, git: {repo: 'http://shop.test'}}]}":  "reach the git location",
		"outputs: {artifacts: [{name: out, s3: {bucket: theirs, key: a}}]}":   `reach the s3 location of the artifact "out"`,
		"archiveLocation: {s3: {endpoint: shop.test}}":                        "reach the s3 location of an archiveLocation",
		"data: {source: {artifactPaths: {name: all, gcs: {bucket: theirs}}}}": "reach the gcs location",
		"inputs: {artifacts: [{name: in, raw: {data: a}}]}":                   "",
		"outputs: {artifacts: [{name: out, s3: {key: a}}]}":                   "",
	} {
		g, written := gomega.NewWithT(t), strings.Replace(input, "TEMPLATE", template, 1)
		problem := func(entry string, options Options) error {
			documents, _ := format.Parse("f", []byte(strings.Replace(written, "ENTRY", entry, 1)))
			options.Timeout = DefaultTimeout
			_, err := Prepare(documents, options)
			return err
		}
		refused := gomega.MatchError(gomega.ContainSubstring(want))
		if want == "" {
			refused = gomega.Succeed()
			g.Expect(problem("call", Options{OnInstallation: true}) != nil).To(gomega.Equal(!strings.Contains(template, "raw")), template)
		}
		g.Expect(problem("call", Options{})).To(refused, template)
		g.Expect(problem("call", Options{AsIs: true})).To(refused, template)
		g.Expect(problem("call", Options{SideEffects: true})).To(gomega.Succeed(), template)
		g.Expect(problem("hold", Options{})).To(gomega.Succeed(), template)
	}
}

func TestATemplateThatNoWorkflowRunsNeedsNothing(t *testing.T) {
	const input = `spec: {workflowTemplateRef: {name: NAME}}
---
{apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, metadata: {name: lint}, spec: {entrypoint: a, templates: [{name: a, suspend: {}}]}}
---
{apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, metadata: {name: push}, spec: {entrypoint: a, templates: [{name: a, suspend: {}}],
  volumes: [{name: keys, secret: {secretName: keys}}], arguments: {artifacts: [{name: in, http: {url: "http://shop.test"}}]}}}`
	prepare(t, strings.Replace(input, "NAME", "lint", 1), Options{})
	documents, _ := format.Parse("f", []byte(strings.Replace(input, "NAME", "push", 1)))
	gomega.NewWithT(t).Expect(Prepare(documents, Options{})).Error().To(gomega.MatchError(gomega.MatchRegexp("(?s)lacks the Secret keys.*http location")))
}

func TestTruthHasSeveralSpellings(t *testing.T) {
	const input = `spec: {entrypoint: main, templates: [{name: main, steps: [[{name: a, templateRef: {name: shared, template: server, clusterScope: TRUTH}}]]}]}
---
{apiVersion: argoproj.io/v1alpha1, kind: ClusterWorkflowTemplate, metadata: {name: shared}, spec: {templates: [
  {name: server, daemon: TRUTH, container: {image: nginx, envFrom: [secretRef: {name: s, optional: TRUTH}]}}]}}`
	for _, truth := range []string{"True", "TRUE", "yes"} {
		if encoded := prepare(t, strings.ReplaceAll(input, "TRUTH", truth), Options{}).encoded; !strings.Contains(encoded, "while :; do sleep 1; done") {
			t.Errorf("with %s, the daemon does not serve:\n%s", truth, encoded)
		}
	}
}

func TestContainersMoveToBusybox(t *testing.T) {
	const argosay, served = "image: argoproj/argosay:v2", `{image: busybox, command: [sh, -c, "` + serve + `"]}`
	for template, want := range map[string]string{
		"container: {image: busybox, command: [nc]}":                                     "container: {image: busybox, command: [nc]}",
		"container: {image: 'busybox:1.36', command: [nc]}":                              "container: {image: busybox, command: [nc]}",
		"container: {image: alpine, command: [/bin/bash, -c], args: [cowsay a]}":         "container: {image: busybox, command: [sh, -c, echo a]}",
		"container: {image: alpine, args: [sleep, 1], imagePullPolicy: Always}":          "container: {image: busybox, command: [sleep, '1']}",
		"container: {" + argosay + "}":                                                   "container: {image: busybox, command: [echo, hello argo]}",
		"container: {" + argosay + ", command: [/argosay, sleep, 2]}":                    "container: {image: busybox, command: [sleep, '2']}",
		"script: {image: python, command: [python], source: print(1)}":                   "script: {image: busybox, command: [sh], source: exit 0}",
		"{daemon: true, container: {image: nginx, readinessProbe: {tcpSocket: {}}}}":     "{daemon: true, container: " + served + "}",
		"sidecars: [{image: redis}]":                                                     "sidecars: [" + served + "]",
		"steps: [[inline: {containerSet: {containers: [{image: a, command: [make]}]}}]]": "steps: [[inline: {containerSet: {containers: [{image: busybox, command: [sh, -c, exit 0]}]}}]]",
		"steps: [[withItems: [container: {image: mere data}]]]":                          "steps: [[withItems: [container: {image: mere data}]]]",
	} {
		const before = "spec:\n  templates:\n  - "
		if difference := cmp.Diff(specOf(t, before+want), specOf(t, prepare(t, before+template, Options{}).encoded)); difference != "" {
			t.Errorf("%s:\n%s", template, difference)
		}
	}
}

// scripted is an engine that leaves a workflow Failed, and whose plays get the verdicts in turn.
type scripted struct {
	verdicts []judge.Verdict
	message  string
	// phases are those of its one node, play by play.
	phases []string
	exit   string
}

func (*scripted) Engine() (string, string) { return "acme", "v1" }

func (e *scripted) Play(s *scenario.Scenario) (*results.Result, error) {
	status := map[string]any{"phase": "Failed", "message": e.message}
	if len(e.phases) > 0 {
		node := map[string]any{"name": "w", "type": "Pod", "phase": e.phases[0], "templateName": "t"}
		if e.exit != "" {
			node["outputs"] = map[string]any{"exitCode": e.exit}
		}
		status["nodes"], e.phases = map[string]any{"w": node}, e.phases[1:]
	}
	workflow := map[string]any{"metadata": map[string]any{"name": "w"}, "status": status}
	play := results.Play{Verdict: e.verdicts[0], History: &history.History{Events: []history.Event{
		{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: "w"}},
		{Change: &history.Change{Kind: history.KindWorkflow, UID: "1", Patch: workflow}},
		{Stop: &history.Stop{Cause: history.Played}},
	}}}
	e.verdicts = e.verdicts[1:]
	return &results.Result{Scenario: s, Plays: []results.Play{play}}, nil
}

func TestABrokenInvariantIsReportedAndKeepsTheTree(t *testing.T) {
	g := gomega.NewWithT(t)
	broken := judge.Verdict{Outcome: judge.Failed, Findings: []judge.Finding{{Check: "invariant/attempts"}}}
	recording, err := prepare(t, "spec: {}", Options{}).Record(&scripted{verdicts: []judge.Verdict{broken, broken}}, func(string) {})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(recording.Verdict).To(gomega.Equal(broken))
	g.Expect(recording.Text).To(gomega.ContainSubstring("tree:"))
}

func TestAProgramThatIsMissedOnlyOnBusyboxIsNotRecorded(t *testing.T) {
	g, passed := gomega.NewWithT(t), judge.Verdict{Outcome: judge.Passed}
	record := func(image string) error {
		in := prepare(t, `spec: {entrypoint: t, templates: [{name: t, container: {image: `+image+`, command: [sh, -c, "{{workflow.parameters.script}}"]}}]}`, Options{})
		_, err := in.Record(&scripted{verdicts: []judge.Verdict{passed, passed}, phases: []string{"Failed"}, exit: "127"}, func(string) {})
		return err
	}
	g.Expect(record("curl")).To(gomega.MatchError(gomega.ContainSubstring("add --stub t.exit=0")))
	g.Expect(record("busybox")).To(gomega.Succeed())
}

func TestWhatIsDownToTimingIsNotExpected(t *testing.T) {
	passed, differs := judge.Verdict{Outcome: judge.Passed}, judge.Verdict{Outcome: judge.Failed, Findings: []judge.Finding{{Check: "tree"}}}
	for want, engine := range map[string]*scripted{
		"\n    $wf  Pod  Pending|Running\n": {verdicts: []judge.Verdict{differs, passed}, phases: []string{"Running"}},
		"\n    $wf  Pod  Failed|Error\n":    {verdicts: []judge.Verdict{differs, differs, passed}, phases: []string{"Failed", "Error"}},
		"so it is not expected":             {verdicts: []judge.Verdict{differs, differs, differs, passed}, phases: []string{"Failed", "Error", "Succeeded"}},
	} {
		g := gomega.NewWithT(t)
		g.Expect(prepare(t, "spec: {}", Options{}).Record(engine, func(string) {})).To(gomega.And(
			gomega.HaveField("Text", gomega.ContainSubstring(want)), gomega.HaveField("Verdict", passed),
		))
		g.Expect(engine.verdicts).To(gomega.BeEmpty())
	}
}

func TestAnEnginesMessageStaysAComment(t *testing.T) {
	g, passed := gomega.NewWithT(t), judge.Verdict{Outcome: judge.Passed}
	engine := &scripted{verdicts: []judge.Verdict{passed, passed}, message: "a\n  x: 1\r  y: 1\u2028  z: 1\u0085\x1b\ufffe\ufeff"}
	recording, err := prepare(t, "spec: {}", Options{}).Record(engine, func(string) {})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(scenario.ParseStrictly("s", "f", []byte(recording.Text))).To(gomega.HaveField("Expect.Tree", gomega.Not(gomega.BeNil())))
}
