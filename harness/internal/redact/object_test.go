package redact_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/internal/redact"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

const greeting = `apiVersion: wfconform/v1
kind: Scenario
title: t
expect: {phase: Succeeded}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: greet
  arguments: {parameters: [{name: whom, value: Zanzibar}]}
  templates:
    - name: greet
      container: {image: busybox, args: ["echo {{workflow.parameters.whom}}"], env: [{name: OWN, value: Quagga-1}]}
`

func parse(g gomega.Gomega, text string) *scenario.Scenario {
	s, err := scenario.Parse("a/greeting", "greeting.yaml", []byte(text))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return s
}

func object(g gomega.Gomega, text string) (decoded map[string]any) {
	g.Expect(yaml.Unmarshal([]byte(text), &decoded)).To(gomega.Succeed())
	return decoded
}

func playOf(workflow, pod map[string]any) *history.History {
	return &history.History{Events: []history.Event{
		{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: "greeting-bcdfghj"}},
		{Change: &history.Change{Kind: history.KindWorkflow, UID: "w", Patch: workflow}},
		{Change: &history.Change{Kind: history.KindPod, UID: "p", Patch: pod}},
	}}
}

func written(g gomega.Gomega, h *history.History) string {
	var text strings.Builder
	g.Expect(h.Write(&text)).To(gomega.Succeed())
	return text.String()
}

// planter fills every field of a shape, and every key of its maps, with a value of its own.
type planter struct {
	planted []string
	// above keeps it out of the shapes' cycles.
	above map[schema.Schema]bool
}

func (p *planter) next() string {
	p.planted = append(p.planted, fmt.Sprintf("qx%dz", len(p.planted)))
	return p.planted[len(p.planted)-1]
}

func (p *planter) fill(s schema.Schema) any {
	switch {
	case s.IsList():
		return []any{p.fill(s.Element())}
	case !s.Element().IsZero():
		return map[string]any{p.next(): p.fill(s.Element())}
	case s.IsObject():
		fields := map[string]any{}
		if !p.above[s] {
			p.above[s] = true
			for _, name := range s.Fields() {
				fields[name] = p.fill(s.At(name))
			}
			p.above[s] = false
		}
		return fields
	}
	return p.next()
}

func TestAValueInAnyFieldIsHiddenThereAndInText(t *testing.T) {
	g, p := gomega.NewWithT(t), &planter{above: map[schema.Schema]bool{}}
	pod := schema.Manifest("v1", "Pod")
	podSpec, workflowSpec := p.fill(pod.At("spec")).(map[string]any), p.fill(schema.Named("Spec"))
	// The machine's name stays, for the claims about affinity.
	podSpec["hostname"], podSpec["nodeName"] = []any{podSpec["hostname"], podSpec["nodeName"]}, "machine"
	inside, _ := json.Marshal(p.fill(schema.Named("core.v1.Container")))
	labels := func() map[string]any { return map[string]any{p.next(): p.next(), replay.Prefix + "creator": p.next()} }
	metadata := func() map[string]any {
		return map[string]any{"labels": labels(), "annotations": map[string]any{"a": string(inside), "b": encoded(`{"c": "` + p.next() + `"}`)}, "finalizers": []any{p.next()}}
	}
	status := map[string]any{
		"storedWorkflowTemplateSpec": workflowSpec, "storedTemplates": map[string]any{"namespaced/" + p.next(): p.fill(schema.Named("core.v1.Container"))},
		"artifactRepositoryRef": map[string]any{"artifactRepository": map[string]any{"s3": map[string]any{"bucket": p.next()}}}, p.next(): p.next(),
	}
	workflow, created := map[string]any{"metadata": metadata(), "spec": workflowSpec, "status": status}, map[string]any{"metadata": metadata(), "spec": podSpec}
	quoted := strings.Join(p.planted, " ")
	status["message"] = "refused " + quoted
	h := playOf(workflow, created)
	h.Events = append(h.Events, history.Event{Stop: &history.Stop{Cause: history.Refused, Detail: quoted}})
	g.Expect(len(p.planted)).To(gomega.BeNumerically(">", 2000))

	var secrets redact.Secrets
	scope := secrets.In(parse(g, greeting), h)
	scope.History(h)
	for _, text := range []string{written(g, scope.History(h)), secrets.Replace(quoted)} {
		if before, _, found := strings.Cut(text, "qx"); found {
			t.Errorf("a value is left in %.220q", text[max(len(before)-200, 0):])
		}
	}
	g.Expect(replay.Final(h).Workflows[0].Message).To(gomega.HaveSuffix(quoted), "the play itself was changed")
}

const ran = `
metadata: {name: greeting-bcdfghj, namespace: team, creationTimestamp: "2026-01-02T03:04:05Z"}
spec: {activeDeadlineSeconds: 86400, templateDefaults: {timeout: 2h45m}}
status:
  phase: Failed
  message: Something quite unforeseen
  nodes:
    greeting-bcdfghj-123:
      {id: greeting-bcdfghj-123, name: "greeting-bcdfghj[0].a(17:x)", outputs: {result: "Ocelot 4711", exitCode: "137"}}
`

const podThatRan = `
metadata: {name: greeting-bcdfghj}
spec:
  containers:
    - {name: main, image: busybox, args: [echo Zanzibar], env: [{name: OWN, value: Quagga-1}, {name: ADDED, value: echo Zanzibar Quagga}]}
    - {name: wait, image: executor, env: [{name: SELF, value: wait}]}
    - {name: vault-agent, image: agent}
status:
  containerStatuses: [{name: vault-agent, state: {terminated: {exitCode: 3, reason: Error, message: leased Wombat}}}]
`

func TestWhatTheScenarioWroteAndTheJudgeReadsStays(t *testing.T) {
	g := gomega.NewWithT(t)
	h := playOf(object(g, ran), object(g, podThatRan))
	hidden := new(redact.Secrets).In(parse(g, greeting), h).History(h)
	g.Expect(hidden.Events[1]).To(gomega.Equal(h.Events[1]))
	g.Expect(written(g, hidden)).To(gomega.And(
		gomega.MatchRegexp(`"args":\["echo Zanzibar"\],"env":\[{"name":"OWN","value":"Quagga-1"},{"name":"redacted-\d+","value":"redacted-\d+"}\]`),
		gomega.MatchRegexp(`{"name":"redacted-\d+","state":{"terminated":{"exitCode":3,"message":"redacted-\d+","reason":"Error"`),
	))
}

func TestALogIsSavedOnlyIfTheRunKnowsAllThatItsContainerReads(t *testing.T) {
	g := gomega.NewWithT(t)
	logs := map[string][]byte{"engine.log": []byte("said")}
	for _, container := range []string{"main", "wait", "vault-agent"} {
		logs["greeting-bcdfghj."+container+".log"] = []byte("said")
	}
	saved := func(volume string) (map[string][]byte, string) {
		h := playOf(object(g, ran), object(g, strings.Replace(podThatRan, "spec:", "spec:\n  volumes: [{name: v, "+volume+"}]", 1)))
		secrets := new(redact.Secrets)
		secrets.AddTarget(&target.Target{Images: []cluster.Image{{Name: "executor", Cached: "cache"}}})
		scope := secrets.In(parse(g, greeting), h)
		hidden := written(g, scope.History(h))
		return scope.Logs(logs), hidden
	}
	said, withheld := gomega.BeEquivalentTo("said"), gomega.HavePrefix("Not saved")
	for _, volume := range []string{"emptyDir: {}", "secret: {secretName: own-bcdfghj}", "projected: {sources: [{configMap: {name: kube-root-ca.crt}}]}"} {
		files, _ := saved(volume)
		g.Expect(files).To(gomega.ConsistOf(said, said, said, withheld), volume)
		g.Expect(files).To(gomega.HaveKey("greeting-bcdfghj.wait.log"))
		g.Expect(files).To(gomega.HaveKeyWithValue(gomega.MatchRegexp(`^greeting-bcdfghj\.redacted-\d+\.log$`), withheld))
	}
	for _, volume := range []string{"secret: {secretName: theirs}", "csi: {driver: d}", "projected: {sources: [{secret: {name: theirs}}]}"} {
		files, hidden := saved(volume)
		g.Expect(files).To(gomega.ConsistOf(said, withheld, withheld, withheld), volume)
		g.Expect(hidden).NotTo(gomega.ContainSubstring("Ocelot"), "a step's result may be what it read")
	}
}

func TestAScenarioLosesItsSecretsHoweverItSpellsThem(t *testing.T) {
	g := gomega.NewWithT(t)
	const secret = "---\napiVersion: v1\nkind: Secret\nmetadata: {name: mine}\nstringData:\n  short: '7'\n  folded: >-\n    planted\n    value\n"
	var secrets redact.Secrets
	secrets.Add("Zanzibar")
	source := secrets.In(parse(g, "# It is planted value.\n"+strings.Replace(greeting, "Quagga-1", `"pl\x61nted value"`, 1)+secret)).Source()
	g.Expect(string(source)).To(gomega.And(
		gomega.HavePrefix("# It is redacted-"), gomega.ContainSubstring("short: 'redacted'"), gomega.ContainSubstring("Zanzibar"), gomega.Not(gomega.ContainSubstring("nted")),
	))
	g.Expect(secrets.In(parse(g, greeting)).Source()).To(gomega.BeEquivalentTo(greeting))
}
