package library

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/reuse"
)

// MergeSpec lays a workflow's own spec over that of its workflowTemplateRef. The TTL strategy, the metrics, the repository, each artifact and each hook are replaced whole.
func MergeSpec(referenced, own api.Spec) (json.RawMessage, error) {
	if own.TTLStrategy != nil {
		referenced.TTLStrategy = nil
	}
	if own.Metrics != nil {
		referenced.Metrics = nil
	}
	referenced.Arguments.Parameters = slices.Clone(referenced.Arguments.Parameters)
	for i, p := range referenced.Arguments.Parameters {
		if given := own.Arguments.Parameters.Get(p.Name); given != nil && (given.Value != nil || given.ValueFrom != nil) {
			referenced.Arguments.Parameters[i].Value, referenced.Arguments.Parameters[i].ValueFrom = nil, nil
		}
	}
	referenced.Arguments.Artifacts = slices.DeleteFunc(slices.Clone(referenced.Arguments.Artifacts), func(a api.Artifact) bool { return own.Arguments.Artifacts.Get(a.Name) != nil })
	if own.ArtifactRepositoryRef != nil {
		referenced.ArtifactRepositoryRef = nil
	}
	referenced.Hooks = maps.Clone(referenced.Hooks)
	for name := range own.Hooks {
		delete(referenced.Hooks, name)
	}
	merged, err := overlay(&referenced, &own)
	if err != nil {
		return nil, fmt.Errorf("merging with the workflowTemplateRef: %w", err)
	}
	return merged, nil
}

// KeepUnsupported puts the templates back into a merged spec as they were written, if decoding left a field of one out.
func KeepUnsupported(merged, written json.RawMessage, templates []api.Template) (json.RawMessage, error) {
	if !slices.ContainsFunc(templates, func(t api.Template) bool { return t.Unsupported != nil }) {
		return merged, nil
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(written, &fields); err != nil {
		return nil, err
	}
	return api.SetField(merged, "templates", fields["templates"])
}

func (l *Library) withDefaults(written *api.Template, scope Scope) (*Template, error) {
	if l.spec.TemplateDefaults == nil {
		return &Template{Template: written, Written: written, Scope: scope}, nil
	}
	merged, err := reuse.Of(l.Reuse, [2]*api.Template{l.spec.TemplateDefaults, written}, func() (*api.Template, error) {
		return mergeDefaults(*l.spec.TemplateDefaults, written)
	})
	if err != nil {
		return nil, fmt.Errorf("merging templateDefaults into %s: %w", written.Name, err)
	}
	return &Template{Template: merged, Written: written, Scope: scope}, nil
}

func mergeDefaults(defaults api.Template, written *api.Template) (*api.Template, error) {
	// A default never changes a template's type.
	defaults.Steps = nil
	if written.Container == nil {
		defaults.Container = nil
	}
	if written.ContainerSet == nil {
		defaults.ContainerSet = nil
	}
	if written.Script == nil {
		defaults.Script = nil
	}
	if written.DAG == nil {
		defaults.DAG = nil
	}
	if written.Suspend == nil {
		defaults.Suspend = nil
	}
	if written.Resource == nil {
		defaults.Resource = nil
	}
	if written.HTTP == nil {
		defaults.HTTP = nil
	}
	if written.Data == nil {
		defaults.Data = nil
	}
	if written.Metrics != nil {
		defaults.Metrics = nil
	}
	var template api.Template
	merged, err := overlay(&defaults, written)
	if err == nil {
		err = json.Unmarshal(merged, &template)
	}
	return &template, err
}

// overlay merges field by field, and lists by the merge keys in their tags.
func overlay[T any](under, over *T) (json.RawMessage, error) {
	original, underErr := json.Marshal(under)
	patch, overErr := json.Marshal(over)
	if err := errors.Join(underErr, overErr); err != nil {
		return nil, err
	}
	return strategicpatch.StrategicMergePatch(original, patch, *under)
}
