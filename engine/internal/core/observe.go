package core

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/pods"
)

// maxPodRestarts bounds Settings.FailedPodRestart.
const maxPodRestarts = 3

// observePods brings each unfinished Pod node up to date with its pod.
func (p *pass) observePods() {
	for _, node := range p.Tree.Unfinished(func(n *api.Node) bool { return n.Type.HasPod() && !n.Saving() }) {
		pod, wasDaemon := p.pods.current[node.ID], node.Daemoned
		switch {
		case pod == nil && node.Phase == api.Running:
			p.Tree.Finish(node, api.Error, "pod deleted")
		case pod == nil, pod.DeletionTimestamp != nil && node.Phase == api.Pending && !pods.MainStarted(pod):
			// Nothing has run, so the node gets a new pod and no attempt is spent.
		case p.replaces(node, pod):
		default:
			p.follow(node, pod)
		}
		if wasDaemon && node.Finished() {
			p.Tree.LoseDaemon(node)
		}
		if node.Finished() {
			p.Log.Add(decision.Finish, node, decision.PodDeleted.If(pod == nil), answerFact(node), decision.Daemon.If(wasDaemon)).Say("ended %s", decision.Ending(node.Phase, node.Message))
		}
	}
}

// replaces reports whether the node gets a new pod, because the kubelet failed this one before it ran.
func (p *pass) replaces(node *api.Node, pod *corev1.Pod) bool {
	if !isReplaced(node, pod) && p.in.Settings.FailedPodRestart && node.FailedPodRestarts < maxPodRestarts && pods.FailedUnstarted(pod) {
		node.FailedPodRestarts, node.RestartingPodUID = node.FailedPodRestarts+1, string(pod.UID)
		node.Phase, node.Message = api.Pending, fmt.Sprintf("Pod auto-restarting due to %s: %s", pod.Status.Reason, pod.Status.Message)
		p.Log.Add(decision.Retry, node).Say("its pod failed before it ran, and is replaced without spending an attempt")
	}
	return isReplaced(node, pod)
}

func isReplaced(node *api.Node, pod *corev1.Pod) bool {
	return node.RestartingPodUID != "" && node.RestartingPodUID == string(pod.UID)
}

func (p *pass) follow(node *api.Node, pod *corev1.Pod) {
	state := pods.Assess(pod)
	if !state.SettlesBy.IsZero() && !p.clock.Reached(state.SettlesBy) {
		return
	}
	p.followContainers(node, pod)
	if state.Phase == api.Pending && node.Phase == api.Running {
		return // an old copy of the pod
	}
	node.HostNodeName = pod.Spec.NodeName
	if !state.Phase.Finished() {
		if state.Phase == api.Pending && node.RestartingPodUID != "" { // it says why there is a new pod
			state.Message = cmp.Or(state.Message, node.Message)
		}
		if node.Phase, node.Message = state.Phase, state.Message; state.Daemoned {
			p.Tree.MarkDaemon(node, pod.Status.PodIP)
		}
		return
	}
	if state.Main != nil {
		problem := p.collect(node, pod, state)
		if problem != "" && state.Phase == api.Succeeded {
			state.Phase, state.Message = api.Error, problem
		}
		pods.HideTask(node, &state)
	}
	if err := p.collectArtifacts(node, pod); err != nil && state.Phase == api.Succeeded {
		state.Phase, state.Message = api.Error, err.Error()
	}
	if state.Phase == api.Succeeded && !p.Caches.Keep(node) {
		return
	}
	p.Tree.Finish(node, state.Phase, state.Message)
	// A backoff counts from when the pod really ended. The bounds are for a kubelet whose clock is off.
	if at := state.FinishedAt.UTC().Truncate(time.Second); !at.Before(node.StartedAt.Time) && at.Before(p.Tree.Now.Time) {
		node.FinishedAt = metav1.NewTime(at)
	}
}

func (p *pass) followContainers(node *api.Node, pod *corev1.Pod) {
	containers, _ := p.Tree.Containers(node)
	for _, container := range containers {
		switch phase, message := pods.AssessContainer(pod, strings.TrimPrefix(container.Name, node.Name+".")); {
		case phase.Finished():
			p.Tree.Finish(container, phase, message)
		case phase == api.Running && !container.Finished():
			container.Phase = phase
		}
	}
}

// collect sets the outputs of a node whose main container has ended. It returns what is wrong with them, if anything.
func (p *pass) collect(node *api.Node, pod *corev1.Pod, state pods.State) (problem string) {
	node.Outputs = &api.Outputs{ExitCode: new(strconv.Itoa(int(state.Main.ExitCode)))}
	plan, err := pods.Plan(pod)
	if err != nil {
		return err.Error()
	}
	var report *executor.Report
	if plan.Reports() {
		if report = p.source.report(pod); report == nil {
			report = &executor.Report{Problem: "the pod did not report its outputs"}
		} else if plan.CaptureResult {
			node.Outputs.Result = new(strings.TrimSuffix(report.Stdout, "\n"))
		}
		problem = report.Problem
	}
	for _, output := range plan.Outputs {
		parameter := outputParameter(output, report)
		node.Outputs.Parameters = append(node.Outputs.Parameters, parameter)
		if parameter.Value == nil && problem == "" && state.Phase == api.Succeeded {
			problem = fmt.Sprintf("output parameter %s: open %s: no such file or directory", output.Name, output.Path)
			p.Log.Add(decision.MissingOutput, node, decision.Parameter).Say("%s was never written, so output parameter %s has no value", output.Path, output.Name).
				Missing = &decision.Output{Node: node.Name, Parameter: output.Name}
		}
	}
	p.reportGap(node)
	p.Globals.Export(node.Outputs)
	return problem
}

func (p *pass) reportGap(node *api.Node) {
	outputs := node.Outputs.Parameters
	if gap := slices.IndexFunc(outputs, func(output api.Parameter) bool { return output.Value == nil }); gap >= 0 {
		collected := func(output api.Parameter) bool { return output.Value != nil && output.ValueFrom != nil }
		p.Log.Add(decision.Outputs, node, decision.ValueAfterGap.If(slices.ContainsFunc(outputs[gap:], collected)))
	}
}

func outputParameter(output executor.Output, report *executor.Report) api.Parameter {
	parameter := api.Parameter{Name: output.Name, GlobalName: output.GlobalName, Value: (*api.Text)(output.Default)}
	if output.Path != "" {
		parameter.ValueFrom = &api.ValueFrom{Path: output.Path, Default: parameter.Value}
		if content, ok := report.Files[output.Name]; ok {
			parameter.Value = new(api.Text(strings.TrimSuffix(content, "\n")))
		}
	}
	return parameter
}
