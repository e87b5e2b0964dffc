package scenario_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/harness/scenario"
)

const (
	head     = "apiVersion: wfconform/v1\nkind: Scenario\ntitle: é\n"
	expect   = "expect: {pods: 1}\n"
	workflow = "---\napiVersion: argoproj.io/v1alpha1\nkind: Workflow\n"
	clean    = head + expect + workflow + "spec: {entrypoint: main}\n"
)

func parse(g gomega.Gomega, text string) *scenario.Scenario {
	s, err := scenario.Parse("area/My scenario with a long name", "f", []byte(text))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return s
}

func instantiate(g gomega.Gomega, s *scenario.Scenario, instance scenario.Instance) []byte {
	var objects []map[string]any
	for _, manifest := range s.Instantiate(instance) {
		objects = append(objects, manifest.Object)
	}
	text, err := yaml.Marshal(objects)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return text
}

func TestProblemsNameTheirLine(t *testing.T) {
	step := func(text string) string { return head + "steps:\n  - " + text + "\n" + expect + workflow }
	for _, test := range []struct{ text, want string }{
		{"# nothing\n", "f: the file is empty"},
		{workflow, "f:2:1: there is no document with"},
		{strings.Replace(clean, "/v1\n", "/v2\n", 1), `f:1:13: apiVersion is "wfconform/v2"`},
		{strings.Replace(clean, "title", "titel", 1), "f:1:1: the scenario needs a title\nf:3:1: unknown field \"titel\"; did you mean \"title\"?"},
		{head + expect, "f:1:1: no Workflow follows"},
		{clean + "---\n" + head, "f:10:1: a second Scenario document"},
		{clean + workflow, "f:10:1: a further Workflow needs a metadata.name"},
		{clean + "---\nkind: ConfigMap", "f:10:1: a manifest needs an apiVersion and a kind"},
		{clean + "metadata:\n  labels: {a: b, version: [1]}", "f:10:11: the values of labels must be text"},
		{"rules: [retry]\n" + clean, `f:1:9: "retry" is not a rule id`},
		{"labels: [a/b]\n" + clean, `f:1:10: "a/b" is empty or holds`},
		{"scaled: [duration]\n" + clean, "f:1:10: no manifest has a field duration"},
		{"scaled: [entrypoint]\n" + clean, "f:1:10: entrypoint is main, which is not a duration"},
		{"settings: {parallelism: 1}\n" + clean, "f:1:11: a scenario that needs a controller setting cannot be core"},
		{"stubs: [{exit: 1}]\n" + clean, "f:1:9: a stub needs a node"},
		{step("{retry: {}, stop: {}}"), "f:5:5: a step does exactly one thing"},
		{step("finish: {node: a, exit: 256}"), "f:5:5: finish needs a node, and an exit code"},
		{step("await: {}"), "f:5:12: await needs"},
		{step("await: {phase: Skipped}"), `f:5:20: unknown phase "Skipped"`},
		{step("await: {event: deleted + 1s}"), "f:5:12: await takes a bare event"},
		{step("await: {holds: nodes('a') != nil}"), "f:5:20: cannot read"},
		{step("wait: {until: m + 1s, as: m}"), `f:5:19: no earlier step marks "m"`},
		{step("retry: {as: deleted}"), `f:5:17: "deleted" cannot be a mark`},
		{step("terminate: {message: m}"), "f:5:26: terminate takes no message"},
		{step("stop: {workflow: other}"), `f:5:5: there is no Workflow "other"`},
		{step("evictPod: {node: a, force: true}"), "f:5:5: deletePod and evictPod need a node"},
		{step("patch: {kind: ConfigMap, name: c, merge: {a: b}}"), "f:5:5: patch needs"},
		{head + "expect:\n  tree: |\n    $wf DAG Failed\n      a Pod Done\n" + workflow, `f:7:7: unknown phase "Done"`},
		{head + "expect: {keptUntil: failed}\n" + workflow, `f:4:21: no earlier step marks "failed"`},
		{head + "expect: {at: {m: {pods: 1}}}\n" + workflow, `f:4:18: no step marks "m"`},
		{head + workflow, "f:1:1: the scenario asserts nothing"},
		{head + "expect: {timing: [], outputs: {}, nodes: {a: {}}}\n" + workflow, "f:4:9: the scenario asserts nothing"},
	} {
		_, err := scenario.Parse("s", "f", []byte(test.text))
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring(test.want)), test.text)
	}
}

func TestZeroAndEmptyValuesAssertSomething(t *testing.T) {
	for _, expected := range []string{"pods: 0", "outputs: {a: ''}", "nodes: {a: {result: ''}}", "tree: ''", "either: {a: 'true'}"} {
		g := gomega.NewWithT(t)
		g.Expect(parse(g, head+"expect: {"+expected+"}\n"+workflow).Expect.Empty()).To(gomega.BeFalse())
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	g := gomega.NewWithT(t)
	want := parse(g, clean)
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		wide, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "# note\n---\n---\n" + clean + "---\n", strings.Replace(clean, "pods: 1", `pods: "1"`, 1),
		workflow + "spec: {entrypoint: main}\n---\n" + head + expect,
		`{"kind": "List", "items": [{"apiVersion": "wfconform/v1", "kind": "Scenario", "title": "é", "expect": {"pods": 1}},
			{"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "spec": {"entrypoint": "main"}}]}`,
		clean + `metadata: {name: w-x1, namespace: n, uid: u, resourceVersion: "7", creationTimestamp: null, managedFields: [{}]}` + "\nstatus: {phase: Failed}",
		clean + "metadata: {labels: {workflows.argoproj.io/completed: 'true', workflows.argoproj.io/phase: Failed}}\nstatus: {}",
	} {
		got := parse(g, text)
		g.Expect([]any{got.Title, got.Expect}).To(gomega.Equal([]any{want.Title, want.Expect}), text)
		objects := strings.ReplaceAll(string(instantiate(g, got, scenario.Instance{})), "    labels: {}\n", "")
		g.Expect(objects).To(gomega.MatchYAML(instantiate(g, want, scenario.Instance{})), text)
	}
}

func TestLoadFolder(t *testing.T) {
	g := gomega.NewWithT(t)
	good, bad := &fstest.MapFile{Data: []byte(clean)}, &fstest.MapFile{Data: []byte("a: b: c")}
	rules := &fstest.MapFile{Data: []byte("{apiVersion: wfconform/v1, kind: Rules}")}
	folder := fstest.MapFS{"z/ä b.yml": good, "a/x.YAML": good, "top.json": good, "rules/a.yaml": rules, "fixtures.go": bad, ".git/x.yaml": bad, "a/._x.yaml": bad}
	g.Expect(scenario.Load(folder, "root")).To(gomega.HaveExactElements(
		gomega.HaveField("ID", "a/x"), gomega.HaveField("AllLabels()", []string{"core"}), gomega.HaveField("AllLabels()", []string{"z", "core"}),
	))

	folder["top.yaml"], folder["bad.yaml"] = good, bad
	g.Expect(scenario.Load(folder, "root")).Error().To(gomega.MatchError(gomega.MatchRegexp(
		`(?s)root.bad.yaml.*not valid YAML.*root.top.yaml: the scenario id "top" is also that of root.top.json`)))
	g.Expect(scenario.Load(fstest.MapFS{"rules.yaml": rules}, "root")).Error().To(gomega.MatchError(gomega.ContainSubstring("no scenario file")))
}

func TestInstantiate(t *testing.T) {
	g := gomega.NewWithT(t)
	s := parse(g, "scaled: [duration, secondsAfterFailure]\n"+head+expect+workflow+`spec:
  activeDeadlineSeconds: 7
  ttlStrategy: {secondsAfterFailure: 5}
  synchronization: {mutexes: [{name: lock}], semaphores: [{configMapKeyRef: {name: own}}, {configMapKeyRef: {name: foreign}}]}
  templates: [{container: {image: busybox}}, {script: {image: absent}}, {suspend: {duration: "2"}}, {suspend: {duration: 500ms}}]
`+workflow+"metadata: {name: second}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: own, labels: {a: b}}}")
	plain := instantiate(g, s, scenario.Instance{Token: "t", Scale: 1})
	g.Expect(instantiate(g, s, scenario.Instance{Token: "t", Scale: 3, Image: "mirror"})).To(gomega.MatchYAML(`
- apiVersion: argoproj.io/v1alpha1
  kind: Workflow
  metadata: {name: my-scenario-with-a-long-t}
  spec:
    activeDeadlineSeconds: 7
    ttlStrategy: {secondsAfterFailure: 15}
    synchronization: {mutexes: [{name: lock-t}], semaphores: [{configMapKeyRef: {name: own-t}}, {configMapKeyRef: {name: foreign}}]}
    templates: [{container: {image: mirror}}, {script: {image: absent}}, {suspend: {duration: "6"}}, {suspend: {duration: 1.5s}}]
- {apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {name: second-t}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: own-t, labels: {a: b}}}`))
	g.Expect(instantiate(g, s, scenario.Instance{Token: "t", Scale: 1})).To(gomega.Equal(plain), "a play changed the scenario")
	g.Expect([]int{s.Scale(3), parse(g, clean).Scale(3)}).To(gomega.Equal([]int{3, 1}))
}

func TestLongestSilence(t *testing.T) {
	for spec, want := range map[string]time.Duration{
		"{}":                            0,
		"{suspend: {duration: '30'}}":   30 * time.Second,
		"{activeDeadlineSeconds: 3600}": 0,
		"{retryStrategy: {limit: 3, backoff: {duration: 2s, factor: 3}}}": 2 * 18 * time.Second,
	} {
		g := gomega.NewWithT(t)
		g.Expect(parse(g, head+expect+workflow+"spec: {templates: ["+spec+"]}").LongestSilence(2)).To(gomega.Equal(2*want), spec)
	}
}
