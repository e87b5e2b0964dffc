package core

import (
	"cmp"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/executor"
)

// reader reads from a Source and keeps its first failure. The pass runs on, and its result is dropped.
type reader struct {
	Source
	namespace  string
	configMaps map[string]*corev1.ConfigMap
	err        error
}

func (r *reader) note(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) spec(name string, clusterScope bool) json.RawMessage {
	namespace := r.namespace
	if clusterScope {
		namespace = ""
	}
	template, err := r.WorkflowTemplate(namespace, name)
	if r.note(err); template == nil {
		return nil
	}
	return template.Spec
}

// configMap reads each ConfigMap once in a pass. It returns nil if there is none.
func (r *reader) configMap(namespace, name string) *corev1.ConfigMap {
	configMap, asked := r.configMaps[namespace+"/"+name]
	if !asked {
		var err error
		configMap, err = r.ConfigMap(namespace, name)
		r.note(err)
		r.configMaps[namespace+"/"+name] = configMap
	}
	return configMap
}

func (r *reader) localConfigMap(name string) *corev1.ConfigMap { return r.configMap(r.namespace, name) }

func (r *reader) rivals() []Standing {
	rivals, err := r.Rivals()
	r.note(err)
	return rivals
}

func (r *reader) report(pod *corev1.Pod) *executor.Report {
	report, err := r.Report(pod)
	r.note(err)
	return report
}
