package oracle

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/explore/rewrite"
)

const typeSuspend, typeHTTP = "Suspend", "HTTP"

// Observation is what matters to a user in one play: what ran, how often, with which values, and how it all ended.
// It leaves out the shape of the tree, messages, and whether something is Failed or Error.
type Observation struct {
	// Broken is what the judge holds against the play, with no other engine to go by.
	Broken []judge.Finding
	// SilentFrom is when the last thing happened in a play that stalled, or 0.
	SilentFrom time.Duration

	workflows map[string]ending
	// runs is keyed by a name that rewrites leave alone.
	runs    map[string]*run
	effects effects
	// stuck reports a play that gave up with nothing left for the engine to wait for.
	stuck bool
	// onlyEnding reports a faulty spec, of which no more is asked than that it does not succeed.
	onlyEnding bool
}

type ending struct {
	phase   history.Phase
	outputs map[string]string
	// deleted is by the engine. gone may be by the user, and is false while a finalizer keeps it.
	deleted, gone bool
	// isScheduled reports that it may be deleted long after its end, when later ones push it out of a history.
	isScheduled bool
	// pods counts those of its runs, and added those that a rewrite brought.
	pods, added int
}

// run is a node, or the pods that were made for it.
type run struct {
	address string
	// isSeveral reports that it has had other addresses too, as a loop's instance does whose item a manual retry changed.
	isSeveral       bool
	phase           history.Phase
	inputs, outputs map[string]string
	pods            int
	// variable and label are those of the last pod that the explorer sets, and kept reports that the pod still exists.
	variable, label string
	kept            bool
	// rest is the first time that the play was at rest after its first pod was made, from 1. It is 0 if there was none.
	rest int
}

// Observe sums a judged play up.
func Observe(state *replay.State, verdict judge.Verdict) *Observation {
	o := &Observation{workflows: map[string]ending{}, runs: map[string]*run{}, effects: effectsOf(state), stuck: isStuck(state)}
	o.Broken = slices.DeleteFunc(slices.Clone(verdict.Findings), func(f judge.Finding) bool { return !f.Blames() })
	if state.Stop.Cause == history.Stalled {
		o.SilentFrom = state.Stop.Since
	}
	// An engine may have any number of pods that run no step. And a Workflow that a tick should not have started has no alias.
	pods := slices.DeleteFunc(slices.Clone(state.Pods), func(pod *replay.Pod) bool {
		owner := state.Named(pod.Workflow)
		return pod.Auxiliary || owner != nil && owner.Alias() == ""
	})
	for _, workflow := range state.Workflows {
		if workflow.Alias() == "" {
			continue
		}
		ended := ending{phase: workflow.Phase, outputs: valuesOf(workflow.Outputs), gone: workflow.Gone}
		ended.deleted, ended.isScheduled = workflow.Deleted != nil && !workflow.DeletedByUser, state.ObjectsOf(history.KindCronWorkflow) != nil
		for _, pod := range pods {
			if pod.Workflow == workflow.Name && strings.Contains(pod.Node, addedByRewrite) {
				ended.added++
			} else if pod.Workflow == workflow.Name {
				ended.pods++
			}
		}
		o.workflows[workflow.Alias()] = ended
		for _, node := range workflow.Nodes {
			if slices.Contains([]string{replay.TypePod, replay.TypeContainer, typeSuspend, typeHTTP, "Steps", "DAG"}, node.Type) {
				r := o.runAt(workflow.Path(node.Name))
				r.phase, r.inputs, r.outputs = node.Phase, valuesOf(node.Inputs), valuesOf(node.Outputs)
			}
		}
	}
	for _, pod := range pods {
		r := o.runAt(state.PodPath(pod))
		if r.pods++; r.pods == 1 {
			r.rest = restAfter(state, pod.Created)
		}
		r.variable, r.label = dressOf(state.Object(pod.UID))
		r.kept = pod.Deleted == nil
	}
	return o
}

var (
	item           = regexp.MustCompile(`\((\d+):[^()]*\)`)
	unrolled       = regexp.MustCompile(`(\.[a-z]+)-(\d+)\b`)
	groupOrFirst   = regexp.MustCompile(`\[\d+\]|\(0\)`)
	addedByRewrite = ".hooks." + rewrite.Harmless
)

func (o *Observation) runAt(address string) *run {
	key := groupOrFirst.ReplaceAllString(unrolled.ReplaceAllString(item.ReplaceAllString(address, "#$1"), "$1#$2"), "")
	if strings.Contains(key, addedByRewrite) {
		return &run{}
	}
	if o.runs[key] == nil {
		o.runs[key] = &run{address: address}
	}
	o.runs[key].isSeveral = o.runs[key].isSeveral || o.runs[key].address != address
	return o.runs[key]
}

func valuesOf(values replay.Values) map[string]string {
	named := map[string]string{}
	for _, parameter := range values.Parameters {
		if parameter.Value != nil {
			named[parameter.Name] = *parameter.Value
		}
	}
	return named
}

func restAfter(state *replay.State, moment *history.Moment) int {
	for number := 1; ; number++ {
		if mark, exists := state.Marks[fmt.Sprint(restMark, number)]; !exists {
			return 0
		} else if moment.Sequence < mark.Sequence {
			return number
		}
	}
}

func dressOf(pod map[string]any) (variable, label string) {
	label, _, _ = unstructured.NestedString(pod, "metadata", "labels", flow.Label)
	spec, _ := pod["spec"].(map[string]any)
	variable, _ = entryNamed(entryNamed(spec["containers"], replay.MainContainer)["env"], flow.Variable)["value"].(string)
	return variable, label
}

func entryNamed(list any, name string) map[string]any {
	entries, _ := list.([]any)
	for _, entry := range entries {
		if fields, _ := entry.(map[string]any); fields["name"] == name {
			return fields
		}
	}
	return nil
}

func isStuck(state *replay.State) bool {
	if state.Stop.Cause != history.Stalled || len(heldPods(state)) > 0 {
		return false
	}
	return slices.ContainsFunc(state.Workflows, func(w *replay.Workflow) bool { return !w.Over() })
}

// hangs reports a history that is stuck with nothing to wait for. A broken invariant of another kind does not make a wait a hang.
func hangs(h *history.History) bool {
	return slices.ContainsFunc(judge.Invariants(h), func(f judge.Finding) bool { return f.Blames() && f.Check == "invariant/ends-when-idle" })
}
