package world

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// source shows the world's objects to the engine.
type source struct {
	w  *World
	wf *workflow
}

// lookUp notes, once, that the engine asked for an object in vain.
func lookUp[T any](s source, kind, name string) (*T, error) {
	object := stored[T](s.w, kind, name)
	if text := "there is no " + kind + " " + name; object == nil && !slices.Contains(s.wf.absent, text) {
		s.wf.absent = append(s.wf.absent, text)
		s.w.note(s.wf.object.Name, Decision{Kind: NoteAbsent, Text: text})
	}
	return object, nil
}

func (s source) WorkflowTemplate(namespace, name string) (*api.WorkflowTemplate, error) {
	if namespace == "" {
		return lookUp[api.WorkflowTemplate](s, "ClusterWorkflowTemplate", name)
	}
	return lookUp[api.WorkflowTemplate](s, "WorkflowTemplate", name)
}

func (s source) ConfigMap(_, name string) (*corev1.ConfigMap, error) {
	return lookUp[corev1.ConfigMap](s, "ConfigMap", name)
}

func (s source) Rivals() ([]core.Standing, error) {
	var rivals []core.Standing
	for _, other := range sortedValues(s.w.workflows) {
		if other != s.wf {
			rivals = append(rivals, other.standing)
		}
	}
	return rivals, nil
}

func (s source) Report(object *corev1.Pod) (*executor.Report, error) {
	if p := s.w.pods[object.Name]; p != nil && p.object.UID == object.UID {
		return p.report, nil
	}
	return nil, nil
}
