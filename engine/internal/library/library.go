// Package library finds the templates that a workflow calls, wherever they are defined.
package library

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/reuse"
)

// Fetch returns the spec of a WorkflowTemplate or a ClusterWorkflowTemplate, or nil if there is none.
type Fetch func(name string, clusterScope bool) json.RawMessage

// Scope is where a bare template name is looked up: "local/WORKFLOW", "namespaced/NAME" or "cluster/NAME".
type Scope string

// Local returns the scope of a workflow's own templates.
func Local(workflow string) Scope { return Scope("local/" + workflow) }

// Template is a template ready to run.
type Template struct {
	// Template has the workflow's templateDefaults merged in. It is shared: do not change it.
	*api.Template
	// Written is the template without defaults.
	Written *api.Template
	// Scope is where the template's own calls are looked up.
	Scope Scope
}

// Library resolves calls during one reconciliation.
type Library struct {
	// Reuse may be set, to keep decoded and merged templates for later libraries.
	Reuse reuse.Table

	spec   *api.Spec
	status *api.Status
	fetch  Fetch
	local  map[string]*api.Template
	named  map[string]*Template
	inline map[*api.Template]*Template
}

// New returns a library that records in status each template that it takes from a WorkflowTemplate.
func New(spec *api.Spec, status *api.Status, fetch Fetch) *Library {
	return &Library{spec: spec, status: status, fetch: fetch, named: map[string]*Template{}, inline: map[*api.Template]*Template{}}
}

// indexLocal fills l.local.
func (l *Library) indexLocal() {
	if l.local != nil || len(l.spec.Templates) == 0 {
		return
	}
	l.local, _ = reuse.Of(l.Reuse, &l.spec.Templates[0], func() (map[string]*api.Template, error) {
		local := make(map[string]*api.Template, len(l.spec.Templates))
		for i := range l.spec.Templates {
			local[l.spec.Templates[i].Name] = &l.spec.Templates[i]
		}
		return local, nil
	})
}

// Scratch returns a copy for looking ahead. What it takes from a WorkflowTemplate is not recorded, so the run still reads that when it gets there.
func (l *Library) Scratch() *Library {
	scratch := *l
	scratch.status = &api.Status{StoredTemplates: maps.Clone(l.status.StoredTemplates)}
	scratch.named, scratch.inline = maps.Clone(l.named), maps.Clone(l.inline)
	return &scratch
}

// Resolve returns the template that a step calls.
func (l *Library) Resolve(scope Scope, step *api.Step) (_ *Template, err error) {
	if step.Inline != nil {
		if l.inline[step.Inline] == nil {
			l.inline[step.Inline], err = l.withDefaults(step.Inline, scope)
		}
		return l.inline[step.Inline], err
	}
	name := step.Template
	if ref := step.TemplateRef; ref != nil {
		scope, name = Scope("namespaced/"+ref.Name), ref.Template
		if ref.ClusterScope {
			scope = Scope("cluster/" + ref.Name)
		}
	}
	key := string(scope) + "/" + name
	if l.named[key] == nil {
		written, err := l.find(scope, name)
		if err != nil {
			return nil, err
		}
		if l.named[key], err = l.withDefaults(written, scope); err != nil {
			return nil, err
		}
	}
	return l.named[key], nil
}

func (l *Library) find(scope Scope, name string) (*api.Template, error) {
	l.indexLocal()
	kind, holder, _ := strings.Cut(string(scope), "/")
	if kind == "local" {
		if l.local[name] == nil {
			return nil, fmt.Errorf("template name '%s' undefined", name)
		}
		return l.local[name], nil
	}
	key := string(scope) + "/" + name
	raw := l.status.StoredTemplates[key]
	if raw == nil {
		if raw = pick(l.fetch(holder, kind == "cluster"), name); raw == nil {
			return nil, fmt.Errorf("template reference %s.%s not found", holder, name)
		}
		if l.status.StoredTemplates == nil {
			l.status.StoredTemplates = map[string]json.RawMessage{}
		}
		l.status.StoredTemplates[key] = raw
	}
	return reuse.Of(l.Reuse, [2]string{holder, string(raw)}, func() (*api.Template, error) { return api.DecodeTemplate(raw, holder+".templates."+name) })
}

// pick returns one template of a spec undecoded, so that what the others use does not matter.
// The spec's podMetadata goes with it, under the template's own.
func pick(spec json.RawMessage, name string) json.RawMessage {
	var holder struct {
		Templates   []json.RawMessage `json:"templates"`
		PodMetadata api.Metadata      `json:"podMetadata"`
	}
	if json.Unmarshal(spec, &holder) != nil {
		return nil
	}
	for _, raw := range holder.Templates {
		var template struct {
			Name string `json:"name"`
		}
		if json.Unmarshal(raw, &template) == nil && template.Name == name {
			return withMetadata(raw, holder.PodMetadata)
		}
	}
	return nil
}

func withMetadata(template json.RawMessage, metadata api.Metadata) json.RawMessage {
	if len(metadata.Labels)+len(metadata.Annotations) == 0 {
		return template
	}
	under, _ := json.Marshal(map[string]api.Metadata{"metadata": metadata}) // maps of strings always encode
	merged, _ := jsonpatch.MergePatch(under, template)                      // both are JSON objects
	return withSortedKeys(merged)
}

// withSortedKeys undoes the random order in which a merge adds keys, as the same pass must give the same status.
func withSortedKeys(valid json.RawMessage) json.RawMessage {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(valid))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	sorted, _ := json.Marshal(value) // it was decoded from JSON
	return sorted
}
