package action

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/artifactgc"
)

// Retry reopens an unsuccessful workflow so that what failed runs again, with the given parameters.
// It also returns the names of the pods to delete first. The engine deletes any that are still in its way.
func Retry(wf *api.Workflow, options Options, now time.Time) (*api.Workflow, []string, error) {
	if wf.Status.Phase == api.Succeeded && !options.restarts() {
		return nil, nil, errors.New("to retry a succeeded workflow, set the options restartSuccessful and nodeFieldSelector")
	} else if !wf.Status.Phase.Completed() {
		return nil, nil, fmt.Errorf("Cannot retry a workflow in phase %s", wf.Status.Phase) //nolint:staticcheck // Argo's wording
	}
	if wf.DeletionTimestamp != nil {
		return nil, nil, errors.New("cannot retry a workflow that is being deleted")
	}
	edited := wf.Clone()
	if err := reopenSpec(edited, options.Parameters); err != nil {
		return nil, nil, err
	}
	r, err := planRetry(edited, options)
	if err != nil {
		return nil, nil, err
	}
	pods := r.apply(stamp(now))
	artifactgc.Reopen(edited, wf.Status.Nodes)

	delete(edited.Labels, api.LabelCompleted)
	delete(edited.Labels, api.LabelArchivingStatus)
	status := &edited.Status
	status.Phase, status.Message = "", ""
	status.Claims = nil // the engine looks for them again, as it may be deleting them
	status.StartedAt, status.FinishedAt = stamp(now), metav1.Time{}
	status.SetCondition(api.ConditionCompleted, false)
	return edited, pods, nil
}

func (o Options) restarts() bool { return o.RestartSuccessful && o.NodeSelector != "" }

func planRetry(wf *api.Workflow, options Options) (*reset, error) {
	r := newReset(wf, options.Parameters)
	if options.restarts() {
		nodes, err := selectNodes(wf, options.NodeSelector)
		if err != nil {
			return nil, err
		}
		r.restart(nodes)
	}
	r.plan()
	return r, nil
}

func (r *reset) restart(nodes []api.Node) {
	for _, node := range nodes {
		if strings.HasPrefix(node.Name, r.wf.Name+api.ExitSuffix) { // it runs again in any case
			continue
		}
		r.selected[node.Name] = true
		for name, ok := node.Name, true; ok; name, ok = r.owner(name) {
			r.enclosing[name] = true
		}
	}
}

func (r *reset) plan() {
	if handler, ok := r.wf.Status.Nodes[api.NodeID(r.wf.Name, r.wf.Name+api.ExitSuffix)]; ok {
		r.remove(handler)
	}
	if root, ok := r.wf.Status.Nodes[r.wf.Name]; ok && (root.Phase.Unsuccessful() || r.enclosing[root.Name]) {
		r.redo(root)
	}
}

// redo arranges for a node to run again, keeping the work inside it that succeeded.
func (r *reset) redo(node api.Node) {
	if node.Type.HasPod() || node.Type == api.NodeSuspend || node.Type == api.NodeSkipped || r.selected[node.Name] {
		r.remove(node)
		return
	}
	r.reopened[node.ID] = true
	for _, inner := range r.inside[node.Name] {
		switch {
		case strings.HasPrefix(inner.Name, node.Name+api.HookInfix) && inner.Phase == api.Succeeded && !r.enclosing[inner.Name]:
			// A hook fires at most once.
		case isHookOf(node, inner), r.isVariableInstance(node, inner):
			r.remove(inner)
		case node.Type == api.NodeRetry && !r.isResumableAttempt(node, inner):
			r.remove(inner)
		case node.Type == api.NodeRetry, r.enclosing[inner.Name], inner.Phase.Unsuccessful() && !r.wasHandled(node, inner):
			r.redo(inner)
		case r.judgesSkipsAfresh && inner.Type == api.NodeSkipped && inner.Outcome() != api.Succeeded && !r.wasHandled(node, inner):
			r.remove(inner)
		}
	}
	if node.Type == api.NodeDAG {
		r.redoHandledIfIdle(node)
	}
	if node.Type == api.NodeDAG || node.Type == api.NodeSteps {
		r.removeDependants(node)
	}
}

func isHookOf(subject, node api.Node) bool {
	suffix := strings.TrimPrefix(node.Name, subject.Name)
	return node.Flag.Hooked && (suffix == api.ExitSuffix || strings.HasPrefix(suffix, api.HookInfix))
}

// isResumableAttempt picks the first attempt of a steps or DAG template, which goes on from where it failed.
// Other attempts are removed, so that the retry limit applies afresh.
func (r *reset) isResumableAttempt(retry, attempt api.Node) bool {
	return attempt.Name == retry.Name+"(0)" && (attempt.Type == api.NodeSteps || attempt.Type == api.NodeDAG)
}

func (r *reset) isVariableInstance(group, node api.Node) bool {
	if group.Type != api.NodeStepGroup && group.Type != api.NodeTaskGroup {
		return false
	}
	step, _, isInstance := strings.Cut(node.DisplayName, "(")
	return isInstance && r.variableLoops[step]
}

// wasHandled reports whether a DAG went on from an unsuccessful task to one that succeeded. Such a task is kept.
func (r *reset) wasHandled(dag, task api.Node) bool {
	if dag.Type != api.NodeDAG {
		return false
	}
	for _, next := range r.following(task) {
		if next.Outcome() == api.Succeeded && next.BoundaryID == dag.ID && !next.Flag.Hooked && !next.Flag.Retried {
			return true
		}
	}
	return false
}

// redoHandledIfIdle runs handled failures again after all, if otherwise the DAG would only fail once more.
func (r *reset) redoHandledIfIdle(dag api.Node) {
	tasks := slices.DeleteFunc(slices.Clone(r.inside[dag.Name]), func(n api.Node) bool { return isHookOf(dag, n) })
	if slices.ContainsFunc(tasks, r.isRedone) {
		return
	}
	for _, task := range tasks {
		if task.Phase.Unsuccessful() {
			r.redo(task)
		}
	}
}

// removeDependants removes the tasks or groups that followed one that runs again, so that their conditions are judged afresh.
func (r *reset) removeDependants(dag api.Node) {
	for _, task := range r.inside[dag.Name] {
		if r.isRedone(task) {
			for _, next := range r.following(task) {
				r.remove(next)
			}
		}
	}
}
