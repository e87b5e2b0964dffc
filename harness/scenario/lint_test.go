package scenario_test

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/scenario"
)

const library = workflow + `spec:
  entrypoint: main
  hooks: {running: {template: work, expression: "true"}}
  templates:
    - name: main
      steps: [[{name: build, template: work}, {name: inner, inline: {dag: {tasks: [{name: deploy, template: work}]}}}]]
    - name: work
      containerSet: {containers: [{name: first, image: busybox}]}
`

func problemsOf(text string) []string {
	if _, err := scenario.ParseStrictly("s", "f", []byte(text)); err != nil {
		return strings.Split(err.Error(), "\n")
	}
	return nil
}

func TestLintReportsEverythingAtOnce(t *testing.T) {
	text := head + `rules: [RETRY-999]
lables: [x]
steps:
  - finish: {node: biuld, as: done}
  - wait: {until: dnoe + 1s}
expect:
  tree: |
    main  Steps  Succeeded
      build  Pod  Done
      inner  Dag  Failed
        ^deplyo
` + strings.Replace(library, "  entrypoint: main\n", "  retryStratgy: {}\n", 1)
	gomega.NewWithT(t).Expect(problemsOf(text)).To(gomega.HaveExactElements(
		gomega.HavePrefix(`f:4:9: there is no rule "RETRY-999"; did you mean`),
		`f:5:1: unknown field "lables"; did you mean "labels"?`,
		`f:7:20: unknown node biuld: no step or task is named "biuld"; did you mean "build"?`,
		`f:8:19: no earlier step marks "dnoe"; did you mean "done"?`,
		gomega.HavePrefix(`f:11:5: unknown node main: "main" is a template`),
		gomega.HavePrefix(`f:12:7: unknown phase "Done"`),
		gomega.HavePrefix(`f:13:7: unknown node type "Dag"`),
		`f:14:9: unknown node deplyo: no step or task is named "deplyo"; did you mean "deploy"?`,
		`f:19:3: unknown field "retryStratgy"; did you mean "retryStrategy"?`,
	))
}

func TestLintFindsANodeWhereverItIsNamed(t *testing.T) {
	for _, use := range []string{
		"steps: [{await: {node: NAME}}]\n" + expect,
		"steps: [{await: {event: started(NAME)}}]\n" + expect,
		"steps: [{await: {holds: podExists('NAME')}}]\n" + expect,
		"steps: [{deletePod: {node: NAME}}]\n" + expect,
		"steps: [{suspend: {as: m}}]\nexpect: {at: {m: {tree: NAME Pod Failed}}}\n",
		"features: [faults]\nsteps: [{writeFault: {do: quota, verb: create, of: pods, node: NAME, times: 1, as: f}}]\n" + expect,
		"stubs: [{node: NAME}]\n" + expect,
		"premise: [submitted < began(NAME)]\n" + expect,
		"expect: {nodes: {NAME: {pods: 0}}}\n",
		"expect: {order: [submitted < created(NAME)]}\n",
		"expect: {deletedBy: ended(NAME) + 1s}\n",
		`expect: {either: {a: 'node("NAME") == nil'}}` + "\n",
	} {
		g := gomega.NewWithT(t)
		g.Expect(problemsOf(head+strings.ReplaceAll(use, "NAME", "build")+library)).To(gomega.BeEmpty(), use)
		g.Expect(problemsOf(head+strings.ReplaceAll(use, "NAME", "ghost")+library)).To(gomega.HaveExactElements(gomega.ContainSubstring("unknown node ghost")), use)
	}
}

func TestLintOfAddresses(t *testing.T) {
	for address, want := range map[string]string{
		"$wf": "", "$wf(0)[0].build(1)": "", "[0]": "", "$wf.onExit": "", "build.first": "", "inner.deploy(0:a.b)(2)": "", "$wf.hooks.running": "",
		"build.hooks.runing": `no hook is named "runing"; did you mean "running"?`,
		"running":            `"running" is a hook`,
		"build.onexit":       `did you mean "onExit"?`,
		"$other.build":       `there is no Workflow "other"`,
	} {
		got := strings.Join(problemsOf(head+"expect: {nodes: {'"+address+"': {pods: 0}}}\n"+library), "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s gave %q, not %q", address, got, want)
		}
	}
}

func TestLintAcceptsWhatItCannotKnowOrIsToldOf(t *testing.T) {
	g, ghost := gomega.NewWithT(t), "expect: {nodes: {ghost: {pods: 0}}}\n"
	g.Expect(problemsOf(head + ghost + library + "  workflowTemplateRef: {name: installed}\n")).To(gomega.BeEmpty())
	g.Expect(problemsOf(head + "stubs: [{node: work(1)}]\n" + expect + library)).To(gomega.BeEmpty())
	g.Expect(problemsOf(head + "allowUnknown: [ghost, colour]\n" + ghost + library + "  colour: red\n")).To(gomega.BeEmpty())
	g.Expect(problemsOf(head + "allowUnknown: [colour]\n" + expect + library)).To(gomega.HaveExactElements(gomega.HavePrefix("f:4:16: no field or node")))
	g.Expect(scenario.Parse("saved", "f", []byte(head+"rules: [GONE-01]\n"+ghost+library))).NotTo(gomega.BeNil())
}

func TestQualifiersAssertNothing(t *testing.T) {
	for _, text := range []string{"expect: {mayBeRejected: true}\n", "steps: [{suspend: {as: m}}]\nexpect: {at: {m: {workflow: wf}}}\n"} {
		gomega.NewWithT(t).Expect(problemsOf(head + text + library)).To(gomega.HaveExactElements(gomega.ContainSubstring("asserts nothing")))
	}
}

func TestAdvisoryExpectationsAloneAreRefusedUnlessSaved(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, text := range []string{
		"expect: {message: words}\n", "expect: {advisory: ['true'], mayBeRejected: spec}\n", "expect: {nodes: {build: {message: words}}}\n",
		"steps: [{suspend: {as: m}}]\nexpect: {at: {m: {message: words}}}\n",
	} {
		g.Expect(problemsOf(head+text+library)).To(gomega.HaveExactElements(gomega.ContainSubstring("could never fail")), text)
		g.Expect(scenario.Parse("saved", "f", []byte(head+text+library))).NotTo(gomega.BeNil())
	}
}

func TestLintOfClaims(t *testing.T) {
	for claim, want := range map[string]string{
		`node("build").phsae != "Failed"`:                                                `unknown field "phsae"; did you mean "phase"?`,
		`node("build")?.["phsae"] == nil`:                                                `unknown field "phsae"`,
		`workflow.stauts?.phase == nil`:                                                  `unknown field "stauts"`,
		`workflows.wf.spec.suspnd != true`:                                               `unknown field "suspnd"`,
		`pod("build").spec.containers[0].imgae != "x"`:                                   `unknown field "imgae"`,
		`none(pods("build"), .status.phsae == "Failed")`:                                 `unknown field "phsae"`,
		`values(workflow.status.nodes ?? {}) | filter(.id != "") | none(.daemond)`:       `unknown field "daemond"`,
		`none(map(["build"], node(#)), #.mesage != nil)`:                                 `unknown field "mesage"`,
		`let n = first(values(workflow.status.nodes)); n.tpye != "Pod"`:                  `unknown field "tpye"`,
		`get(node("build"), "phsae") == nil`:                                             `unknown field "phsae"`,
		`"finshedAt" not in node("build")`:                                               `unknown field "finshedAt"`,
		`node("build").phase != "Faild"`:                                                 `phase is never "Faild"; did you mean "Failed"?`,
		`workflow.status.phase not in ["Error", "failed"]`:                               `phase is never "failed"`,
		`"pod" not in map(values(workflow.status.nodes), .type)`:                         `type is never "pod"`,
		`node("build").outputs.exitCode != 1`:                                            "exitCode is text, and so never equals 1",
		`workflow.spec.suspend != "true"`:                                                "suspend is true or false",
		`all(["build", "biuld"], node(#) == nil)`:                                        "unknown node biuld",
		`workflows.secnd == nil`:                                                         `there is no Workflow "secnd"`,
		`node("build").outputs?.exitCode == nil && workflow.spec.shutdown == nil`:        "",
		`workflow.metadata.labels.anything != "x" && "k" in workflow.status.nodes`:       "",
		`(node("build")?.phase ?? "absent") in ["absent", "Omitted"]`:                    "",
		`(node("build").outputs.exitCode ?? 0) == 0`:                                     "",
		`fromJSON(node("build").outputs.result).anything == 1`:                           "",
		`date(node("build").startedAt).Year() > 0`:                                       "",
		`[node("build").phase, node("build").daemoned] == ["Failed", true]`:              "",
		`map(values(workflow.status.nodes), ({"k": .id}))[0].k == workflow.status.phase`: "",
	} {
		got := strings.Join(problemsOf(head+"expect:\n  holds:\n    - |\n      "+claim+"\n"+library), "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s gave %q, not %q", claim, got, want)
		}
	}
	gomega.NewWithT(t).Expect(problemsOf(head + "allowUnknown: [gpus]\nexpect: {holds: ['workflow.status.gpus == 1']}\n" + library)).To(gomega.BeEmpty())
}

func TestLintOfFeatures(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, slip := range []string{"hardenning", "Faults", "backoff_cap"} {
		g.Expect(problemsOf(head+"features: ["+slip+"]\n"+expect+library)).To(gomega.HaveExactElements(gomega.ContainSubstring("unknown feature")), slip)
	}
	for _, own := range []string{"features: [hardening, acme-gpus, daemon-restart]\n", "features: [vaults, acme]\nallowUnknown: [vaults, acme]\n"} {
		g.Expect(problemsOf(head+own+expect+library)).To(gomega.BeEmpty(), own)
	}
}
