// Package core is the reference engine's logic, as one pure function: [Reconcile].
//
// It keeps nothing between calls, reads no clock and writes to no cluster. A shell stores the Workflow that it
// returns, then performs its actions, and calls it again when the Workflow or one of its pods changes, or at
// the wake time. Stopping between any two of those writes loses nothing, and extra calls change nothing.
//
// This package starts and ends the workflow, follows its pods, and carries out calls of templates (see dispatch).
// Each concern is a package below it, and none of them imports this one:
//
//	steps, dag, hooks, retry   which calls to make, and how their results add up
//	locks, deadlines, cleanup  who may run, when work must end, and when objects are deleted
//	frame, loops, params       what a call is, and the variables that it sees
//	objects                    reads and writes of objects other than the workflow and its pods
//	volumes                    the workflow's claims and its disruption budget
//	cache                      the outputs of memoized templates
//	artifactgc                 the deletion of output artifacts, and its finalizer
//	tree, decision             the nodes, and the report of what was decided
package core

import (
	"fmt"
	"runtime/debug"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/cleanup"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/locks"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/reuse"
)

// Input is everything that one reconciliation depends on. Reconcile changes none of it but Reuse.
type Input struct {
	// Workflow needs a name, a namespace and a UID.
	Workflow *api.Workflow
	// Pods are those labelled with the workflow's name, each with a UID, in any order.
	Pods []*corev1.Pod
	// Refusals says, by pod name, why the last CreatePod failed, and by [objects.Write.Key], why the last WriteObject did.
	Refusals map[string]Refusal
	// Unstorable says why the API server will never take the last result, such as its size. It ends the workflow.
	Unstorable string
	Source     Source
	Now        time.Time
	// Surroundings need a new seed for each pass, or the random values of expressions repeat.
	Surroundings expression.Surroundings
	// ExecutorImage holds [executor.ImagePath].
	ExecutorImage string
	// TaskImage holds the engine's own program, which moves artifacts. It may be empty.
	TaskImage string
	Settings  Settings
	// Reuse, if the shell keeps one for the workflow, makes later passes cheaper. It decides nothing.
	Reuse reuse.Table
}

// Source reads the objects that a workflow refers to. A method returns nil and no error for an object
// that certainly does not exist. An error means "ask again later", and Reconcile returns it.
type Source interface {
	objects.Source
	// WorkflowTemplate returns a ClusterWorkflowTemplate if namespace is empty.
	WorkflowTemplate(namespace, name string) (*api.WorkflowTemplate, error)
	ConfigMap(namespace, name string) (*corev1.ConfigMap, error)
	// Report returns what the executor of a pod sent. It is asked only after main has ended,
	// and only if the pod's plan [executor.Plan.Reports].
	Report(pod *corev1.Pod) (*executor.Report, error)
	// Rivals returns the standing of every other workflow that has one. It is asked only when a lock or a turn
	// is wanted. From then until the result is stored, the shell must let no other workflow ask.
	Rivals() ([]Standing, error)
}

// Standing is what one workflow holds and queues for.
type Standing = locks.Standing

// StandingOf reads a workflow's standing.
func StandingOf(wf *api.Workflow) Standing { return locks.StandingOf(wf) }

// Refusal is the API server's answer to a write that it would not make. For a pod, a permanent one makes the node Error.
// After any other, as for a quota, the node stays Pending and CreatePod is repeated.
type Refusal = objects.Refusal

// Result is the outcome of one reconciliation.
type Result struct {
	// Workflow is the input with its new status, labels and annotations. It shares memory with the input.
	Workflow *api.Workflow
	// Changed says that Workflow differs from the input. Store it before performing any action.
	Changed bool
	// Actions are asked for again by each call until the input shows their effect.
	Actions []Action
	// WakeAt, unless zero, is the next time at which the clock alone changes something. It is after Now.
	WakeAt time.Time
	// Follows asks for another call when an object that was read may have changed.
	Follows bool
	// Decisions explain what changed in this call.
	Decisions []decision.Decision
}

// ActionKind says what an [Action] does.
type ActionKind string

const (
	// CreatePod creates Action.Pod.
	CreatePod ActionKind = "CreatePod"
	// DeletePod deletes the pod gracefully.
	DeletePod ActionKind = "DeletePod"
	// KillPod sets the pod's spec.activeDeadlineSeconds to [KillDeadlineSeconds], so that the kubelet
	// ends its containers (SIGTERM, then SIGKILL) and the pod stays.
	KillPod ActionKind = "KillPod"
	// LabelPod sets the pod's label [api.LabelCompleted] to "true".
	LabelPod ActionKind = "LabelPod"
	// DeleteWorkflow deletes the workflow, only if it still has Action.ResourceVersion.
	DeleteWorkflow ActionKind = "DeleteWorkflow"
	// WriteObject makes Action.Write. No watch reports its effect, so the shell calls again by itself.
	WriteObject ActionKind = "WriteObject"
)

// KillDeadlineSeconds is the least activeDeadlineSeconds that a pod can have.
const KillDeadlineSeconds = 1

// Action is one write to the cluster, in the workflow's namespace.
type Action struct {
	Kind ActionKind
	// Name is the pod's, the workflow's or the other object's.
	Name string
	// UID is a precondition of every kind but CreatePod and WriteObject.
	UID             types.UID
	ResourceVersion string
	Pod             *corev1.Pod
	Write           objects.Write
}

// Reconcile takes a workflow as far as it can go at in.Now. Its only errors are those of in.Source:
// whatever is wrong with the workflow itself ends that workflow with a message.
// So does a fault of the engine's own, which would only recur.
func Reconcile(in Input) (result Result, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			result, err = crash(in, problem), nil
		}
	}()
	p := newPass(in)
	if in.Workflow.DeletionTimestamp != nil {
		return p.finalize()
	}
	if !p.wf.Status.Phase.Finished() {
		p.advance()
	}
	actions := p.withArtifactGC(p.pods.tidy(p.Tree, p.clock))
	// No timer outlives a pass, so a manual retry cancels the old expiry by itself.
	// The precondition covers a retry that lands just before the delete.
	if p.wf.Status.Phase.Finished() {
		p.release()
		if _, expiry := cleanup.TTL(p.wf); !expiry.IsZero() && p.clock.Reached(expiry) {
			actions = append(actions, Action{Kind: DeleteWorkflow, Name: p.wf.Name, UID: p.wf.UID, ResourceVersion: p.wf.ResourceVersion})
		}
	}
	if p.source.err != nil {
		return Result{}, p.source.err
	}
	return p.result(actions...), nil
}

// crash drops the work of a pass that panicked, and ends the workflow.
func crash(in Input, problem any) Result {
	p := newPass(in)
	p.Log.Add(decision.Error, nil).Say("the engine panicked: %v\n%s", problem, debug.Stack())
	if !p.wf.Status.Phase.Finished() {
		p.conclude(api.Error, fmt.Sprintf("the engine failed: %v", problem))
	}
	return p.result()
}
