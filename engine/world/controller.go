package world

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/commit"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/reuse"
	"github.com/wfconform/wfconform/engine/world/internal/clock"
)

const executorImage, taskImage = "wfconform.local/executor:simulated", "wfconform.local/engine:simulated"

// workflow is a stored Workflow, and the engine's place in the queue for it.
type workflow struct {
	object   *api.Workflow
	standing core.Standing
	pods     []*pod
	refusals map[string]core.Refusal
	queued   *clock.Timer
	alarm    *clock.Timer
	restless int
	reuse    reuse.Table
	absent   []string
	// follows says that the engine waits for a change to another object.
	follows bool
	// expiry is when the TTL of an earlier finish fell due. The engine forgets it at a manual retry.
	expiry time.Time
}

func (w *World) submit(object *api.Workflow) (string, error) {
	if err := w.admit(&object.ObjectMeta); err != nil {
		return "", err
	}
	if w.workflows[object.Name] != nil {
		return "", fmt.Errorf("workflow %s: %w", object.Name, ErrExists)
	}
	wf := &workflow{refusals: map[string]core.Refusal{}, reuse: reuse.Table{}}
	w.workflows[object.Name] = wf
	w.update(wf, object)
	return object.Name, nil
}

func (w *World) update(wf *workflow, object *api.Workflow) {
	object.ResourceVersion = w.nextVersion()
	if wf.object = object; object.DeletionTimestamp != nil && len(object.Finalizers) == 0 {
		w.remove(wf)
		return
	}
	w.emit(Revision{Workflow: object})
	w.enqueue(wf)
	w.wakeFollowers()
	w.setStanding(wf, core.StandingOf(object))
}

// setStanding wakes the workflows that queue behind one whose locks have changed.
func (w *World) setStanding(wf *workflow, standing core.Standing) {
	before := wf.standing
	if wf.standing = standing; reflect.DeepEqual(before, standing) {
		return
	}
	for _, other := range sortedValues(w.workflows) {
		if before.Delays(other.standing) || standing.Delays(other.standing) {
			w.enqueue(other)
		}
	}
}

func (w *World) enqueue(wf *workflow) {
	if wf.queued == nil && w.restart == nil && w.workflows[wf.object.Name] == wf {
		wf.queued = w.clock.LastAt(w.Now().Add(engineDelay+w.options.EngineLag), func() {
			wf.queued = nil
			w.reconcile(wf)
		})
	}
}

// Wake makes the engine look at every workflow again, as a resync or a restart does.
func (w *World) Wake() {
	for _, wf := range sortedValues(w.workflows) {
		w.enqueue(wf)
	}
	w.wakeCrons()
}

func (w *World) reconcile(wf *workflow) {
	pods := make([]*corev1.Pod, len(wf.pods))
	for i, p := range wf.pods {
		pods[i] = p.object
	}
	err := commit.Pass(writer{w, wf}, w.callEngine, core.Input{
		Workflow: wf.object, Pods: pods, Refusals: wf.refusals, Source: source{w, wf}, Now: w.Now(), ExecutorImage: executorImage, Settings: w.settings,
		TaskImage: taskImage, Surroundings: w.surroundings(wf.object), Reuse: wf.reuse,
	})
	if err != nil && !errors.Is(err, errDown) {
		w.Halt(fmt.Errorf("reconciling %s: %w", wf.object.Name, err))
	}
}

// surroundings differ with each revision of each workflow, and are the same in every run.
func (w *World) surroundings(wf *api.Workflow) expression.Surroundings {
	return expression.Surroundings{
		Seed: sha256.Sum256([]byte(wf.Name + "/" + wf.ResourceVersion)),
		OnPlaceholder: func(function string) {
			w.note(wf.Name, Decision{Kind: NoteAssumption, Text: "a placeholder can stand for the value of `" + function + "`"})
		},
	}
}

func (w *World) setAlarm(wf *workflow, at time.Time) {
	wf.alarm.Stop()
	if !at.IsZero() {
		wf.alarm = w.clock.At(at, func() { w.enqueue(wf) })
	}
}

func (w *World) perform(wf *workflow, action core.Action) {
	p := w.pods[action.Name]
	switch {
	case w.err != nil:
	case action.Kind == core.CreatePod:
		w.createPod(wf, action.Pod)
	case action.Kind == core.WriteObject:
		w.writeFor(wf, action.Write)
	case action.Kind == core.DeleteWorkflow:
		if action.UID == wf.object.UID && action.ResourceVersion == wf.object.ResourceVersion {
			w.note(action.Name, Decision{Kind: noteEvent, Text: "the workflow is deleted, because its TTL has run out"})
			w.deleteWorkflow(wf)
		}
	case p == nil || p.object.UID != action.UID:
	case action.Kind == core.DeletePod:
		p.delete()
	case action.Kind == core.KillPod:
		p.shortenDeadline(core.KillDeadlineSeconds)
	case action.Kind == core.LabelPod:
		p.label(api.LabelCompleted, "true")
	default:
		w.Halt(fmt.Errorf("the engine asked for %s, which the simulation lacks", action.Kind))
	}
}

// remove deletes a workflow. Its pods follow, as the garbage collector has them do.
func (w *World) remove(wf *workflow) {
	delete(w.workflows, wf.object.Name)
	w.setStanding(wf, core.Standing{})
	wf.queued.Stop()
	wf.alarm.Stop()
	last := *wf.object
	last.ResourceVersion = w.nextVersion()
	w.emit(Revision{Workflow: &last, Deleted: true})
	w.wakeFollowers()
	w.collectDependents(last.UID)
	w.clock.After(kubeletDelay, func() {
		for _, p := range slices.Clone(wf.pods) {
			if p.ownedBy(last.UID) {
				p.delete()
			}
		}
	})
}
