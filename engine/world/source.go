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

// absent notes, once, that the engine asked for an object in vain.
func (s source) absent(kind, name string) {
	if text := "there is no " + kind + " " + name; !slices.Contains(s.wf.absent, text) {
		s.wf.absent = append(s.wf.absent, text)
		s.w.note(s.wf.object.Name, Decision{Kind: NoteAbsent, Text: text})
	}
}

func (s source) WorkflowTemplate(namespace, name string) (*api.WorkflowTemplate, error) {
	template := s.w.templates[templateKey{name, namespace == ""}]
	if template == nil && namespace == "" {
		s.absent("ClusterWorkflowTemplate", name)
	} else if template == nil {
		s.absent("WorkflowTemplate", name)
	}
	return template, nil
}

func (s source) ConfigMap(_, name string) (*corev1.ConfigMap, error) {
	if s.w.configMaps[name] == nil {
		s.absent("ConfigMap", name)
	}
	return s.w.configMaps[name], nil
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
