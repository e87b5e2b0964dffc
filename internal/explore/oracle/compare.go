package oracle

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

// Compare lists what is wrong with a play, by the judge and beside another play of the same steps.
func Compare(want, got *Observation) Symptoms {
	c := comparison{sameForm: true}
	for _, finding := range got.Broken {
		c.noteBroken(finding, got.stuck)
	}
	return c.outcomes(want, got)
}

// CompareResults lists how two plays differ in their results alone, as those of a case and of its rewrite must not.
func CompareResults(want, got *Observation) Symptoms {
	var c comparison
	if got.stuck && !want.stuck {
		c.add(Hang, "$"+history.MainWorkflow, "the workflow hangs", "the workflow ends", nil)
	}
	return c.outcomes(want, got)
}

type comparison struct {
	symptoms Symptoms
	// sameForm reports that both plays had the same nodes and steps, so that when a pod was made can be compared.
	sameForm bool
}

func (c *comparison) add(kind Kind, address, got, want string, expect func(*scenario.Expected)) {
	c.symptoms = append(c.symptoms, Symptom{Kind: kind, Got: got, Want: want, expect: expect, alias: replay.AliasIn(address, history.MainWorkflow)})
}

var leadingMoment = regexp.MustCompile(`^at [+-][\d.]+s, `)

func (c *comparison) noteBroken(finding judge.Finding, stuck bool) {
	symptom := Symptom{Kind: WrongTime, Got: leadingMoment.ReplaceAllString(finding.Message, ""), Want: "the engine waits as long as the spec says"}
	switch name, isInvariant := strings.CutPrefix(finding.Check, "invariant/"); {
	case isInvariant:
		symptom.Kind, symptom.Want, symptom.Property = Kind(name), "the invariant "+name+" holds", true
	case name == "crash":
		symptom.Kind, symptom.Want, symptom.Property = Crash, "the controller stays up", true
		// The log lines that follow are in the evidence.
		symptom.Got, _, _ = strings.Cut(symptom.Got, "\n")
	case name == "steps" && stuck:
		symptom.Kind, symptom.Got, symptom.Want = Hang, "the workflow hangs", "the workflow ends"
	case name == "steps":
		symptom.Kind, symptom.Want = Derailed, "the workflow gets as far as each step awaits"
	}
	c.symptoms = append(c.symptoms, symptom)
}

func (c *comparison) outcomes(want, got *Observation) Symptoms {
	for _, alias := range slices.Sorted(maps.Keys(want.workflows)) {
		if ended, exists := got.workflows[alias]; exists {
			c.endings("$"+alias, want.workflows[alias], ended)
		}
	}
	// An engine may find a fault in a spec only when it gets there.
	if want.onlyEnding {
		return slices.DeleteFunc(c.symptoms, func(s Symptom) bool { return s.Kind == WrongCleanUp }).sorted()
	}
	all := maps.Clone(want.runs)
	maps.Copy(all, got.runs)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		address := all[key].address
		if c.sameForm && want.runs[key] != nil {
			address = want.runs[key].address
		}
		alias := replay.AliasIn(address, history.MainWorkflow)
		wanted, ran := cmp.Or(want.runs[key], &run{}), cmp.Or(got.runs[key], &run{})
		if wanted.pods != ran.pods {
			expect := ofNode(address, func(node *scenario.ExpectedNode) { node.Pods = &wanted.pods })
			if wanted.pods == 0 || wanted.isSeveral || !c.sameForm && got.runs[key] == nil {
				// The node has no one address that a sound engine would give it in this form.
				expect = func(expected *scenario.Expected) {
					expected.Pods = new(want.workflows[alias].pods + got.workflows[alias].added)
				}
			}
			c.count(address, wanted.pods, ran.pods, expect)
			continue
		}
		c.nodes(address, wanted, ran)
		if ran.pods > 0 {
			c.pods(address, wanted, ran, want.workflows[alias].deleted || want.workflows[alias].gone || got.workflows[alias].deleted || !got.workflows[alias].phase.Final())
		}
	}
	// A play that was cut short has not had its time to tidy up.
	if !c.symptoms.Has(Hang) && !c.symptoms.Has(Derailed) && !c.symptoms.Has(Crash) {
		c.effects(want.effects, got.effects)
	}
	return c.symptoms.sorted()
}

func titleOf(address string) string {
	if address == "$"+history.MainWorkflow {
		return "the workflow"
	}
	return "the workflow " + address
}

func (c *comparison) endings(address string, want, got ending) {
	title := titleOf(address)
	switch {
	case !want.phase.Final() || !got.phase.Final():
		return
	case want.phase.Unsuccessful() && !got.phase.Unsuccessful():
		c.add(FalseSuccess, address, title+" is Succeeded", title+" is Failed or Error", nil)
	case !want.phase.Unsuccessful() && got.phase.Unsuccessful():
		c.add(FalseFailure, address, title+" is "+string(got.phase), title+" is Succeeded", nil)
	case want.deleted != got.deleted:
		fate := map[bool]string{true: " is deleted", false: " is kept"}
		due := &timing.Time{From: timing.Point{Name: "completed"}, Offset: lingering}
		c.add(WrongCleanUp, address, title+fate[got.deleted], title+fate[want.deleted], func(expected *scenario.Expected) {
			switch {
			case want.isScheduled:
				holds(fmt.Sprint("workflowGone() == ", want.gone))(expected)
			case want.deleted:
				expected.DeletedBy = due
			default:
				expected.KeptUntil = due
			}
		})
	case want.gone && !got.gone:
		c.add(WrongCleanUp, address, title+" stays although it is deleted", title+" is gone once it is deleted", holds("workflowGone()"))
	}
	c.values(address, "the global output", title, want.outputs, got.outputs, func(name, value string) func(*scenario.Expected) {
		return func(expected *scenario.Expected) { expected.Outputs = with(expected.Outputs, name, value) }
	})
}

func times(count int) string {
	return cmp.Or(map[int]string{0: "does not run", 1: "runs once", 2: "runs twice"}[count], fmt.Sprintf("runs %d times", count))
}

func runKind(want, got int) Kind {
	if got < want {
		return MissingRun
	}
	return ExtraRun
}

func (c *comparison) count(address string, want, got int, expect func(*scenario.Expected)) {
	c.add(runKind(want, got), address, "the pod of "+address+" "+times(got), "the pod of "+address+" "+times(want), expect)
}

func (c *comparison) nodes(address string, want, got *run) {
	if !want.phase.Final() || !got.phase.Final() {
		return
	}
	owner := "the node " + address
	if want.phase.Unsuccessful() != got.phase.Unsuccessful() {
		negation := map[bool]string{false: "not "}[want.phase.Unsuccessful()]
		c.add(WrongPhase, address, owner+" is "+string(got.phase), owner+" is "+string(want.phase),
			holds(fmt.Sprintf(`node(%q).phase %sin ["Failed", "Error"]`, address, negation)))
	}
	if got.pods > 0 {
		c.values(address, "the input", address, want.inputs, got.inputs, func(name, value string) func(*scenario.Expected) {
			return ofNode(address, func(node *scenario.ExpectedNode) { node.Inputs = with(node.Inputs, name, value) })
		})
	}
	if want.phase == history.Succeeded && got.phase == history.Succeeded {
		c.values(address, "the output", address, want.outputs, got.outputs, func(name, value string) func(*scenario.Expected) {
			return ofNode(address, func(node *scenario.ExpectedNode) { node.Outputs = with(node.Outputs, name, value) })
		})
	}
}

// values passes over one that only the engine under test has, which no user could have counted on.
func (c *comparison) values(address, what, owner string, want, got map[string]string, expect func(name, value string) func(*scenario.Expected)) {
	for _, name := range slices.Sorted(maps.Keys(want)) {
		start := fmt.Sprintf("%s %s of %s is ", what, name, owner)
		if value, exists := got[name]; !exists {
			c.add(WrongValue, address, start+"missing", fmt.Sprintf("%s%q", start, want[name]), expect(name, want[name]))
		} else if value != want[name] {
			c.add(WrongValue, address, fmt.Sprintf("%s%q", start, value), fmt.Sprintf("%s%q", start, want[name]), expect(name, want[name]))
		}
	}
}

func with(values map[string]string, name, value string) map[string]string {
	if values == nil {
		values = map[string]string{}
	}
	values[name] = value
	return values
}

func (c *comparison) pods(address string, want, got *run, fateIsOpen bool) {
	pod := "the pod of " + address
	if want.variable != got.variable {
		c.add(WrongValue, address, fmt.Sprintf("%s gets $%s=%q", pod, flow.Variable, got.variable), fmt.Sprintf("%s gets $%s=%q", pod, flow.Variable, want.variable),
			holds(fmt.Sprintf(`(find(find(pod(%q).spec.containers, .name == %q).env ?? [], .name == %q)?.value ?? "") == %q`, address, replay.MainContainer, flow.Variable, want.variable)))
	}
	if want.label != got.label {
		c.add(WrongValue, address, fmt.Sprintf("%s has the label %q", pod, got.label), fmt.Sprintf("%s has the label %q", pod, want.label),
			holds(fmt.Sprintf(`(pod(%q).metadata.labels.%s ?? "") == %q`, address, flow.Label, want.label)))
	}
	if fate := map[bool]string{true: " is kept", false: " is deleted"}; want.kept != got.kept && !fateIsOpen {
		c.add(WrongCleanUp, address, pod+fate[got.kept], pod+fate[want.kept], holds(fmt.Sprintf("podExists(%q) == %t", address, want.kept)))
	}
	if c.sameForm && got.pods == 1 && got.rest > 0 && (want.rest == 0 || got.rest < want.rest) {
		mark := timing.Point{Name: fmt.Sprint(restMark, got.rest)}
		c.add(TooEarly, address, pod+" is made before `"+mark.Name+"`", pod+" waits until after `"+mark.Name+"`", func(expected *scenario.Expected) {
			expected.Order = append(expected.Order, timing.Order{mark, {Name: "created", Of: address}})
		})
	}
}
