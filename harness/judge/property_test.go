package judge_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
)

// The main templates of the sketches.
const (
	twoSteps    = `steps: [[{name: a, template: work}], [{name: b, template: work}]]`
	tolerant    = `steps: [[{name: a, template: work, continueOn: {failed: true}}], [{name: b, template: work}]]`
	afterDaemon = `steps: [[{name: a, template: server}], [{name: b, template: work, continueOn: {failed: true}}]]`
	looped      = `steps: [[{name: a, template: work, withItems: [1, 2]}], [{name: b, template: work}]]`
	hooked      = `steps: [[{name: a, template: work, hooks: {exit: {template: work}, h: {template: work}}}]]`
	twoTasks    = `dag: {tasks: [{name: a, template: work, hooks: {h: {template: work}}}, {name: b, template: work, dependencies: [a]}]}`
	handled     = `dag: {tasks: [{name: a, template: work}, {name: b, template: work, depends: "(a.Failed || a.Errored) && !a.Skipped"}]}`
	waiting     = `dag: {tasks: [{name: p, template: pause}, {name: q, template: nap}, {name: r, template: patient}, {name: s, template: eager}]}`
	referring   = `dag: {tasks: [{name: a, templateRef: {name: lib, template: t}}, {name: i, inline: {retryStrategy: {limit: 0}}}]}`
	narrow      = `parallelism: 1, dag: {tasks: [{name: a, template: pair}, {name: l, template: work, withItems: [1, 2]}]}`
	counting    = `steps: [[{name: a, template: work, withItems: [1], arguments: ["{{item}}", "{{retries}}"]}, {name: b, template: work}]]`

	stored  = `status {storedTemplates: {namespaced/lib/t: {retryStrategy: {limit: "0"}, steps: [[{name: x, template: u}]]}, namespaced/lib/u: {}}};`
	bothRun = `pod w[0].a(0:1) Running; pod w[0].a(1:2) Running; w[0].a(0:1) Pod Running & w[0].a(1:2) Pod Running`
)

// A story is told by [sketch]. It breaks its invariant in words that include says. Without those it is what a sound engine may do.
type story struct{ main, spec, events, says string }

var properties = []struct {
	invariant string
	harm      judge.Harm
	stories   []story
}{
	{"ends-when-idle", judge.Hang, []story{
		{twoSteps, "", "w Steps Running & w[0] StepGroup Running & w[0].a Pod Running; pod w[0].a Succeeded; stop 7s", "is stuck at $wf[0].a"},
		{twoSteps, "", "w Steps Succeeded; stop 7s", "no node is unfinished"},
		{waiting, "", "w.q Suspend Running; stop 9s", "is stuck at $wf.q"},
		{waiting, "", `w.s(0) Pod Failed & w.s Retry Running {children: ["w.s(0)"]}; stop 9s`, "is stuck at $wf.s"},
		{afterDaemon, "", "pod w[0].a Running; w Steps Running & w[0].a Pod Running {daemoned: true}; stop 9s", "is stuck at $wf"},
		{twoSteps, "", "w Steps Running; stop 5s", ""},
		{twoSteps, "", "w Steps Running; lag 9s; stop 1s", ""},
		{twoSteps, "", "fault f; w Steps Running; stop 1m", ""},
		{twoSteps, "suspend: true", "w Steps Running; stop 1m", ""},
		{twoSteps, "", "status {message: waiting for a lock}; stop 1m", ""},
		{twoSteps, "", "w[0].a Pod Running; pod w[0].a Running; stop 1m", ""},
		{twoSteps, "", "pod w[0].a Running; pod w[0].a Lost; w Steps Running; stop 1m", ""},
		{twoSteps, "", "w[0].a Pod Pending {message: exceeded quota}; stop 1m", ""},
		{twoSteps, "", "w Steps Pending {synchronizationStatus: {waiting: m}}; stop 1m", ""},
		{waiting, "", "w.p Suspend Running; stop 1m", ""},
		{waiting, "", `w.r(0) Pod Failed & w.r Retry Running {children: ["w.r(0)"]}; stop 1m`, ""},
	}},
	{"success-is-earned", judge.FalseSuccess, []story{
		{twoSteps, "", "w Steps Failed; status {phase: Succeeded}", "although $wf is Failed"},
		{twoSteps, "", "w Steps Succeeded & w.onExit Pod Error; status {phase: Succeeded}", "although $wf.onExit is Error"},
		{twoSteps, "", `w[0].a Pod Succeeded {outputs: {exitCode: "1"}}`, "its exit code is 1"},
		{tolerant, "", "w[0].a Pod Error & w[0] StepGroup Succeeded", "although $wf[0].a is Error"},
		{looped, "", "w[0].a(1:x.y) Pod Failed & w Steps Succeeded", "although $wf[0].a(1:x.y) is Failed"},
		{twoTasks, "", "w.a Pod Failed & w.b Skipped Omitted & w DAG Succeeded", "although $wf.a is Failed"},
		{referring, "", stored + "w.a(0)[0].x Pod Failed & w.a(0) Steps Succeeded", "although $wf.a(0)[0].x is Failed"},
		{tolerant, "", "w[0].a Pod Failed & w Steps Succeeded", ""},
		{twoSteps, "", "w[0].a(0) Pod Failed & w[0].a Retry Succeeded & w Steps Succeeded", ""},
		{handled, "", "w.a Pod Failed & w.b Pod Succeeded & w DAG Succeeded", ""},
		{hooked, "", "w[0].a.onExit Pod Failed & w[0].a Pod Succeeded & w Steps Succeeded", ""},
	}},
	{"failure-has-a-cause", judge.WrongOutcome, []story{
		{twoSteps, "", "w Steps Succeeded; status {phase: Failed, message: m}", "although $wf is Succeeded"},
		{twoSteps, "", "w Steps Running; status {phase: Error}", "no node failed"},
		{tolerant, "", `w[0].a Pod Failed & w[0] StepGroup Failed {message: "child 'w[0].a' failed"}`, "$wf[0] is Failed although"},
		{twoTasks, "", "w.a Pod Succeeded & w.a.hooks.h Pod Failed & w DAG Failed", "$wf is Failed although"},
		{twoSteps, "", "status {phase: Failed, message: invalid spec}", ""},
		{twoSteps, "shutdown: Stop", "w Steps Failed; status {phase: Failed}", ""},
		{twoTasks, "", "w.a Pod Failed & w DAG Failed; status {phase: Failed}", ""},
		{twoTasks, "", "w DAG Error {message: no such output}", ""},
		{afterDaemon, "", `w[0].a Pod Failed & w[1] StepGroup Failed {message: "child 'w[0].a' failed"}`, ""},
	}},
	{"nothing-is-left-out", judge.LostWork, []story{
		{twoSteps, "", "w[0].a Pod Succeeded & w Steps Succeeded", "without $wf[1].b"},
		{twoTasks, "", "w.b Pod Succeeded & w DAG Succeeded", "without $wf.a"},
		{hooked, "", "w[0].a Pod Succeeded & w Steps Succeeded", "without the exit hook of $wf[0].a"},
		{twoSteps, "onExit: work", "w Steps Failed; status {phase: Failed}", "without its exit handler"},
		{twoSteps, "onExit: work, shutdown: Terminate", "w Steps Failed; status {phase: Failed}", ""},
		{hooked, "", "w[0].a Skipped Skipped & w Steps Succeeded", ""},
		{looped, "", "w[1].b Pod Succeeded & w Steps Succeeded", ""},
		{`dag: {target: a, tasks: [{name: a}, {name: b}]}`, "", "w.a Pod Succeeded & w DAG Succeeded", ""},
	}},
	{"skipped-runs-nothing", judge.WrongOutcome, []story{
		{twoSteps, "", "pod w[0].a Running; w[0].a Skipped Skipped", "it has a pod"},
		{twoSteps, "", "w[0].a Skipped Skipped; w[0].a(0) Pod Pending", "$wf[0].a(0) ran"},
		{hooked, "", "w[0].a Skipped Skipped; w[0].a.hooks.h Pod Pending", "$wf[0].a.hooks.h ran"},
		{twoTasks, "", "w.a Skipped Omitted; w.a.hooks.h Pod Pending", "$wf.a.hooks.h ran"},
		{twoTasks, "", "w.a Skipped Skipped; w.a.hooks.h Pod Pending & w.ab Pod Pending", ""},
		{twoSteps, "", "pod w[0].a Failed; do retry; w[0].a Skipped Skipped", ""},
	}},
	{"dependencies-end-first", judge.WrongOutcome, []story{
		{looped, "", "w[0].a(0:1) Pod Running; w[1].b Pod Pending", "$wf[1].b began while $wf[0].a(0:1) was Running"},
		{handled, "", "w.a Pod Running; w.b Pod Pending", "$wf.b began while $wf.a was Running"},
		{twoTasks, "", "w.b Pod Pending", "$wf.b began before $wf.a"},
		{twoTasks, "", "w.a Pod Running; w.a Pod Succeeded & w.b Pod Pending", ""},
		{afterDaemon, "", "w[0].a Pod Running; w[1].b Pod Pending", ""},
	}},
	{"conditions-are-obeyed", judge.WrongOutcome, []story{
		{twoSteps, "", "w[0].a Pod Failed; w[1].b Pod Pending", "although $wf[0].a is Failed"},
		{twoTasks, "", "w.a Skipped Omitted; w.b Pod Pending", `although "a" does not hold`},
		{handled, "", "w.a Pod Succeeded; w.b Pod Pending", "does not hold"},
		{handled, "", "w.a Pod Error; w.b Pod Pending", ""},
		{twoTasks, "", "w.a Skipped Skipped; w.b Pod Pending", ""},
		{tolerant, "", "w[0].a Pod Failed; w[1].b Pod Pending", ""},
	}},
	{"exit-hooks-come-last", judge.WrongOutcome, []story{
		{twoSteps, "onExit: work", "w Steps Running; w.onExit Pod Pending", "while $wf was Running"},
		{hooked, "", "w[0].a Retry Running & w[0].a(0) Pod Failed; w[0].a(0).onExit Pod Pending", "while $wf[0].a was Running"},
		{hooked, "", "w[0].a Pod Failed & w[0].a.onExit Pod Pending", ""},
	}},
	{"nodes-run-once", judge.RanTwice, []story{
		{twoSteps, "", "pod w.onExit Succeeded; pod2 w.onExit Running", "$wf.onExit got another pod"},
		{twoSteps, "", "pod w.onExit Succeeded; do retry; pod2 w.onExit Running", ""},
		{twoSteps, "", "pod w.onExit Running; pod w.onExit Lost; pod2 w.onExit Running", ""},
		{twoSteps, "", "fault f; pod w.onExit Succeeded; pod2 w.onExit Running", ""},
	}},
	{"attempts-within-limit", judge.RanTwice, []story{
		{referring, "", stored + `w.a(0) Steps Failed & w.a(1) Steps Running & w.a Retry Running {children: ["w.a(0)", "w.a(1)"]}`, "a limit of 0"},
		{referring, "", `w.i(0) Pod Failed & w.i(1) Pod Running & w.i Retry Running {children: ["w.i(0)", "w.i(1)"]}`, "a limit of 0"},
		{twoTasks, "retryStrategy: {limit: 0}", `w(0) DAG Failed & w(1) DAG Running & w Retry Running {children: ["w(0)", "w(1)"]}`, "a limit of 0"},
		{waiting, "retryStrategy: {limit: 0}", `w.s(0) Pod Failed & w.s(1) Pod Running & w.s Retry Running {children: ["w.s(0)", "w.s(1)"]}`, ""},
	}},
	{"within-parallelism", judge.WrongOutcome, []story{
		{looped, "parallelism: 1", bothRun, "more pods at once than its parallelism of 1"},
		{"parallelism: 1, " + looped, "", bothRun, "$wf ran more children at once"},
		{narrow, "", "pod w.a[0].x Running; pod w.l(0:1) Running; w.a[0].x Pod Running & w.l(0:1) Pod Running", "$wf ran more children at once"},
		{narrow, "", "pod w.a[0].x Running; pod w.a[0].z Running; w.a[0].x Pod Running & w.a[0].z Pod Running", ""},
		{looped, "parallelism: 2", bothRun, ""},
	}},
	{"tags-are-resolved", judge.WrongOutcome, []story{
		{twoSteps, "", `pod w[0].a Running {args: ["echo {{inputs.parameters.x}}"]}`, "was given {{inputs.parameters.x}} unresolved"},
		{twoSteps, "", `pod w[0].a Running {env: [{name: e, value: '{{= tasks["a"].status }}'}]}`, "unresolved"},
		{twoSteps, "", `pod w[0].a Running {env: [{name: e, value: '{"script": {"source": "{{pod.name}}"}}'}]}`, "{{pod.name}} unresolved"},
		{twoSteps, "", `w Steps Succeeded {outputs: {parameters: [{name: o, value: "{{inputs.parameters.x}}"}]}}`, `the output "o" of $wf`},
		{counting, "", `pod w[0].b(0) Running {args: ["{{retries}}"]}`, "{{retries}} unresolved"},
		{counting, "", `pod w(0)[0].a(0:1) Running {args: ["{{retries}}"]}`, "{{retries}} unresolved"},
		{counting, "", `pod w[0].a(0:1) Running {args: ["{{item}}"]}`, "{{item}} unresolved"},
		{`steps: [[{name: a, withItems: [], arguments: ["{{item}}"]}]]`, "", `pod w[0].a Running {args: ["{{item}}"]}`, ""},
		{`steps: [[{name: a, template: work, arguments: ["{{retries}}"]}, {name: b, template: tally}]]`, "", `pod w(0)[0].b Running {args: ["{{retries}}"]}`, ""},
		{counting, "", `pod w[0].b Running {args: ["{{retries}} {{item}}"]}`, ""},
		{twoSteps, "", `pod w[0].a Running {env: [{name: e, value: '{"outputs": "{{pod.name}}"}'}]}`, ""},
		{twoSteps, "", `pod w[0].a Running {args: ["{{.Title}} {{steps.made.up}}"]}`, ""},
		{twoSteps, `arguments: {parameters: [{value: "{{pod.name}}"}]}`, `pod w[0].a Running {args: ["{{pod.name}}"]}`, ""},
		{twoSteps, "", `w[0].a Pod Succeeded {outputs: {result: "{{pod.name}}"}}; pod w[1].b Running {args: ["{{pod.name}}"]}`, ""},
	}},
	{"inputs-are-resolved", judge.WrongOutcome, []story{
		{twoSteps, "", `w[0].a Pod Succeeded {inputs: {parameters: [{name: x, value: "{{inputs.parameters.x}}"}]}}`, `the input "x" of $wf[0].a`},
		{twoSteps, "", `w[0].a Pod Succeeded {inputs: {parameters: [{name: x, value: "{{pod.name}}"}]}}`, ""},
	}},
	{"no-panic", judge.WrongOutcome, []story{
		{twoSteps, "", `status {message: "runtime error: invalid memory address or nil pointer dereference"}`, "the controller panicked"},
		{twoSteps, "", `w Steps Error {message: "index out of range [1] with length 1"}`, "the message of node $wf"},
		{twoSteps, "", `w Steps Error {message: "runtime error: integer divide by zero (1:3)"}`, ""},
		{twoSteps, "", `pod w Failed {args: [echo runtime error]}; w Pod Failed {message: runtime error}`, ""},
	}},
}

func TestPropertiesOfTheSpec(t *testing.T) {
	for _, property := range properties {
		check := "invariant/" + property.invariant
		for _, s := range property.stories {
			t.Run(property.invariant, func(t *testing.T) {
				g, broken := gomega.NewWithT(t), ""
				for _, finding := range judge.Invariants(sketch(t, s.main, s.spec, s.events)) {
					if finding.Check == check {
						broken = finding.Message
					}
				}
				if s.says == "" {
					g.Expect(broken).To(gomega.BeEmpty(), s.events)
				} else {
					g.Expect(broken).To(gomega.ContainSubstring(s.says), s.events)
				}
			})
		}
	}
}

func TestTheHarmOfEachProperty(t *testing.T) {
	h := calm(t, stepHooks)
	for _, property := range properties {
		s, verdict := property.stories[0], judge.Verdict{Outcome: judge.Failed, Findings: []judge.Finding{{Check: "invariant/" + property.invariant}}}
		h.Expect(judge.HarmOf(h.builtIn(), sketch(t, s.main, s.spec, s.events), verdict)).To(gomega.Equal(property.harm), property.invariant)
	}
}

func TestAListedHangCoversItsInvariant(t *testing.T) {
	h := calm(t, stepHooks)
	h.giveUp(h.end(), history.Stalled)
	h.Events[h.end()].Stop.Detail = "the engine hangs"
	verdict := h.verdict()
	verdict.Findings = append(verdict.Findings, judge.Finding{Check: "invariant/ends-when-idle", Message: "stuck"})
	h.Expect(verdict.SymptomsBeyond([]string{"[steps] the engine hangs"})).To(gomega.BeEmpty())
	h.Expect(verdict.SymptomsBeyond([]string{"[steps] another hang"})).To(gomega.ContainElement("[invariant/ends-when-idle] stuck"))
}

func TestDoubtAboutAHangCoversItsInvariant(t *testing.T) {
	h := tape{gomega.NewWithT(t), sketch(t, twoSteps, "", "w Steps Running; lag 1m; stop 1m")}
	h.Scenario = "s"
	h.Events[h.end()].Stop.Cause = history.Stalled
	h.Expect(blamed(h.against("expect: {phase: Succeeded}"))).To(gomega.ContainElement("invariant/ends-when-idle"))
	h.Events[h.end()].Stop.Cause = history.Overran
	h.Expect(h.against("expect: {phase: Succeeded}").Outcome).To(gomega.Equal(judge.Inconclusive))
}
