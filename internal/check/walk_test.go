package check_test

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/internal/check"
	"github.com/wfconform/wfconform/internal/defect"
)

const head = "apiVersion: argoproj.io/v1alpha1\nkind: Workflow\nmetadata: {name: mine}\nspec:\n  entrypoint: main\n"

// work is a template whose program no simulation could run.
const work = "{name: work, container: {image: mine, command: [python, work.py]}}"

func checked(t *testing.T, text string, mostPaths int) *check.Result {
	t.Helper()
	g := gomega.NewWithT(t)
	in, err := check.Read([]string{"-"}, strings.NewReader(text))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	release, err := defect.OfArgo("v4.1.2")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	results, err := in.Check(t.Context(), check.Options{Defects: release.Defects, MostPaths: mostPaths})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(results[0].Err).NotTo(gomega.HaveOccurred())
	return results[0]
}

func TestThePathsThatMatterAreWalked(t *testing.T) {
	for name, c := range map[string]struct {
		spec  string
		paths []string
	}{
		"a step": {`
  activeDeadlineSeconds: 60
  templates: [{name: main, steps: [[{name: a, template: work}]]}, ` + work + `]`,
			[]string{"every step succeeds", "a fails", "a ends as Error", "it is stopped while a runs", "a runs past its time limit", "a fails, then it is retried"}},
		"each branch": {`
  templates:
    - name: main
      steps:
        - [{name: flip, template: work}]
        - - {name: heads, template: work, when: "{{steps.flip.outputs.result}} == heads"}
          - {name: tails, template: work, when: "{{steps.flip.outputs.result}} == tails"}
    - ` + work,
			[]string{"heads fails", `the result of flip is "tails", then tails fails`}},
		"a list of objects": {`
  templates:
    - name: main
      steps:
        - [{name: list, template: work}]
        - [{name: each, template: work, withParam: "{{steps.list.outputs.result}}", arguments: {parameters: [{name: x, value: "{{item.p1}}"}]}}]
    - ` + work,
			[]string{"the result of list is an empty list", "every item of each fails"}},
		"steps of one name that are no recursion": {`
  templates: [{name: main, steps: [[{name: run, template: inner}]]}, {name: inner, steps: [[{name: run, template: work}]]}, ` + work + `]`,
			[]string{"run.run fails"}},
		"a step of a later round": {`
  templates:
    - name: main
      inputs: {parameters: [{name: round, default: first}]}
      steps:
        - - {name: again, template: main, when: "{{inputs.parameters.round}} == first", arguments: {parameters: [{name: round, value: last}]}}
          - {name: end, template: work, when: "{{inputs.parameters.round}} == last"}
    - ` + work,
			[]string{"again.end fails"}},
		"a long list": {`
  arguments: {parameters: [{name: list, value: '["` + strings.Repeat("x", 200) + `"]'}]}
  templates: [{name: main, steps: [[{name: each, template: work, withParam: "{{workflow.parameters.list}}"}]]}, ` + work + `]`,
			[]string{"each fails", "the parameter list is an empty list"}},
	} {
		t.Run(name, func(t *testing.T) {
			g, result := gomega.NewWithT(t), checked(t, head+c.spec, 0)
			var paths []string
			for _, route := range result.Routes {
				paths = append(paths, route.String())
			}
			g.Expect(paths).To(gomega.ContainElements(c.paths))
			g.Expect(result.Gaps).To(gomega.BeEmpty())
		})
	}
}

func TestWhatWasLeftOutIsSaid(t *testing.T) {
	for gap, c := range map[string]struct {
		spec      string
		mostPaths int
	}{
		"paths were left unwalked": {"  templates: [{name: main, steps: [[{name: a, template: work}]]}, " + work + "]", 3},
		"the WorkflowTemplate library is not among the files given": {
			spec: "  templates: [{name: main, steps: [[{name: a, templateRef: {name: library, template: work}}]]}]",
		},
		"no path was found that runs twin": {spec: `
  templates:
    - {name: main, steps: [[{name: twin, template: work}, {name: b, template: inner}]]}
    - {name: inner, steps: [[{name: twin, template: work, when: "{{workflow.namespace}} == production"}]]}
    - ` + work},
		"no path was found that runs the hook note of b": {spec: `
  templates:
    - name: main
      steps:
        - - {name: a, template: work, hooks: {note: {template: work, expression: 'steps.a.status == "Failed"'}}}
          - {name: b, template: work, hooks: {note: {template: work, expression: 'steps.b.status == "Broken"'}}}
    - ` + work},
	} {
		gomega.NewWithT(t).Expect(checked(t, head+c.spec, c.mostPaths).Gaps).To(gomega.ContainElement(gomega.ContainSubstring(gap)))
	}
}

// Each thing that could act outside the play is named "real".
const acting = head + `
  serviceAccountName: real
  hostNetwork: true
  podSpecPatch: '{"containers": [{"name": "main", "command": ["real"]}]}'
  artifactRepositoryRef: {configMap: real}
  volumes: [{name: real, hostPath: {path: /real}}]
  arguments: {artifacts: [{name: in, git: {repo: real}}]}
  artifactGC: {strategy: OnWorkflowCompletion, serviceAccountName: real, podSpecPatch: real}
  templateDefaults: {sidecars: [{name: real, image: real}], initContainers: [{name: real, image: real}]}
  onExit: request
  templates:
    - name: main
      inputs: {artifacts: [{name: in}]}
      dag:
        tasks:
          - {name: program, template: program, arguments: {artifacts: [{name: other, http: {url: real}}]}}
          - {name: object, template: object}
          - {name: set, template: set}
          - {name: files, template: files}
          - {name: plugin, inline: {plugin: {real: {}}}}
          - {name: inline, inline: {Container: {image: real}, script: {image: real, command: [real], source: real}}}
          - {name: shared, templateRef: {name: library, template: work}}
    - name: program
      inputs: {artifacts: [{name: in, path: /real, s3: {endpoint: real, bucket: real, key: real}}, {name: other, path: /real2}]}
      outputs: {artifacts: [{name: out, path: /real3, gcs: {bucket: real, key: real}}]}
      archiveLocation: {archiveLogs: true, s3: {bucket: real}}
      initContainers: [{name: real, image: real}]
      container: {image: real, command: [real], envFrom: [{secretRef: {name: real}}], lifecycle: {preStop: {exec: {command: [real]}}}}
    - {name: object, resource: {action: delete, flags: [real]}}
    - {name: set, containerSet: {containers: [{name: main, image: real, args: [real]}]}}
    - {name: files, data: {source: {artifactPaths: {name: a, s3: {bucket: real}}}, transformation: []}}
    - {name: request, http: {url: real, method: DELETE, body: real}}
---
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: library}
spec: {templates: [{name: work, container: {image: real}}]}
`

func TestNothingOfTheUsersCanActOnACluster(t *testing.T) {
	g, result := gomega.NewWithT(t), checked(t, acting, 3)
	for _, route := range result.Routes {
		trial, err := route.Trial(t.Context())
		g.Expect(err).NotTo(gomega.HaveOccurred(), route.String())
		g.Expect(len(trial.State.Pods)).To(gomega.BeNumerically(">=", 8))
		for _, manifest := range trial.Scenario.Manifests {
			g.Expect(manifest.MarshalJSON()).NotTo(gomega.MatchRegexp(`real|hostNetwork|"(http|resource|plugin|source)":`))
		}
	}
}

func TestEveryPathCanBePlayedOnAnEngine(t *testing.T) {
	result := checked(t, head+`
  onExit: work
  templates:
    - {name: main, steps: [[{name: a, template: work}], [{name: b, template: set}]]}
    - {name: set, containerSet: {containers: [{name: one, image: mine}]}}
    - {name: work, retryStrategy: {limit: 1, backoff: {duration: 1m}}, container: {image: mine}}`, 0)
	for _, route := range result.Routes {
		if _, err := route.Trial(t.Context()); err != nil {
			t.Errorf("when %s: %v", route, err)
		}
	}
}

func TestAScenarioExpectsNoValueThatDiffersFromPlayToPlay(t *testing.T) {
	g, result := gomega.NewWithT(t), checked(t, head+`
  templates:
    - name: main
      steps:
        - [{name: a, template: work}]
        - - name: b
            template: take
            arguments: {parameters: [{name: fixed, value: same}, {name: took, value: "{{workflow.duration}}"}, {name: who, value: "{{workflow.name}}"}]}
    - {name: take, inputs: {parameters: [{name: fixed}, {name: took}, {name: who}]}, container: {image: mine}}
    - `+work, 1)
	trial, err := result.Routes[0].Trial(t.Context())
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(trial.Expecting(true).Expect.Nodes["$wf[1].b"].Inputs).To(gomega.Equal(map[string]string{"fixed": "same"}))
}

func TestAStopLeavesNoStepWaitingForAValue(t *testing.T) {
	result := checked(t, head+`
  templates:
    - name: main
      steps:
        - [{name: a, template: work, continueOn: {failed: true}}]
        - [{name: b, template: work, arguments: {parameters: [{name: code, value: "{{steps.a.exitCode}}"}]}}]
    - `+work, 0)
	for _, hit := range result.Hits {
		if hit.Rule.ID == "STEPS-17" {
			t.Errorf("it warns of %s when %s", hit.ID(), hit.Route)
		}
	}
}

func TestATrialThatLeavesItsRouteIsRefused(t *testing.T) {
	// A play gives each template a name of its own, which a parameter does not follow.
	result := checked(t, head+`
  arguments: {parameters: [{name: holder, value: library}]}
  templates: [{name: main, steps: [[{name: a, templateRef: {name: "{{workflow.parameters.holder}}", template: work}}]]}]
---
{apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, metadata: {name: library}, spec: {templates: [`+work+`]}}`, 1)
	_, err := result.Routes[0].Trial(t.Context())
	gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring("do not take that path")))
}
