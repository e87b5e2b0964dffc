package flow

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

const (
	argoAPI = "argoproj.io/v1alpha1"
	// storedSpec names the WorkflowTemplate of a Stored case, and the others those that calls refer to.
	storedSpec, library, clusterLibrary = "base", "library", "shared"
)

type manifest struct {
	APIVersion string            `json:"apiVersion"`
	Kind       string            `json:"kind"`
	Metadata   objectMeta        `json:"metadata,omitzero"`
	Spec       *spec             `json:"spec,omitzero"`
	Data       map[string]string `json:"data,omitzero"`
}

type objectMeta struct {
	Name         string            `json:"name,omitzero"`
	GenerateName string            `json:"generateName,omitzero"`
	Labels       map[string]string `json:"labels,omitzero"`
}

type spec struct {
	Entrypoint          string      `json:"entrypoint,omitzero"`
	WorkflowTemplateRef *objectMeta `json:"workflowTemplateRef,omitzero"`
	Arguments           values      `json:"arguments,omitzero"`
	Templates           []*template `json:"templates,omitzero"`
	hooks
	Settings
	cronSpec
}

// The kinds of object that a workflow makes.
const (
	KindConfigMap = "ConfigMap"
	KindClaim     = "PersistentVolumeClaim"
	KindBudget    = "PodDisruptionBudget"
)

// Rendered is a case as an engine gets it.
type Rendered struct {
	Manifests []scenario.Manifest
	Store     *scenario.Store
	// Observes has the kinds of object that the workflow makes.
	Observes []string
	// Size is the length of the manifests' JSON.
	Size  int
	names names
}

// Selector is an action's selector, with the names that the calls were given.
func (r Rendered) Selector(action *Action) string { return r.names.replace(action.Selector) }

// Render writes the manifests. Two cases that differ only in the names of their calls get the same.
func (c *Case) Render() Rendered { return c.RenderAs(c) }

// RenderAs writes the manifests with the names that the calls get in another case.
func (c *Case) RenderAs(other *Case) Rendered {
	whole := Text(c)
	rendered := Rendered{names: namesOf(other), Store: storeFor(whole)}
	for _, made := range [][2]string{{`"operation"`, KindConfigMap}, {`"volumeClaimTemplates"`, KindClaim}, {`"podDisruptionBudget"`, KindBudget}} {
		if strings.Contains(whole, made[0]) {
			rendered.Observes = append(rendered.Observes, made[1])
		}
	}
	for _, m := range c.manifests(whole) {
		text, object := rendered.names.replace(Text(&m)), &unstructured.Unstructured{}
		_ = json.Unmarshal([]byte(text), &object.Object) // It was just encoded.
		if m.Kind == history.KindCronWorkflow {
			// Any sooner, the word would be taken for a call's name.
			_ = unstructured.SetNestedStringSlice(object.Object, []string{"@every " + Interval.String()}, "spec", "schedules") // It has a spec.
		}
		alias := ""
		if m.Kind == history.KindWorkflow {
			if alias = m.Metadata.Name; alias == "" {
				alias = history.MainWorkflow
			}
		}
		rendered.Manifests, rendered.Size = append(rendered.Manifests, scenario.Manifest{Unstructured: object, Alias: alias}), rendered.Size+len(text)
	}
	return rendered
}

func (c *Case) manifests(text string) []manifest {
	own := newScope()
	whole := &spec{Entrypoint: own.add(c.Root.Template, "main"), Arguments: valuesOf(c.Root.Arguments, c.Root.Files), hooks: own.hooksOf(c.Root), Settings: c.Settings}
	if c.Spare {
		own.add(&Template{Value: "{{inputs.parameters.spare}}"}, "spare")
	}
	whole.Templates = own.templates
	workflow := manifest{APIVersion: argoAPI, Kind: history.KindWorkflow, Metadata: objectMeta{GenerateName: "explored-"}, Spec: whole}
	if strings.Contains(text, "workflow.labels") && c.Settings.WorkflowMetadata == nil {
		workflow.Metadata.Labels = map[string]string{Label: "yes"}
	}

	var others []manifest
	if c.Stored {
		workflow.Spec = &spec{WorkflowTemplateRef: &objectMeta{Name: storedSpec}}
		if c.Override != nil {
			workflow.Spec.Settings, workflow.Spec.Arguments = c.Override.Settings, valuesOf(c.Override.Arguments, nil)
		}
		others = append(others, manifest{APIVersion: argoAPI, Kind: "WorkflowTemplate", Metadata: objectMeta{Name: storedSpec}, Spec: whole})
	}
	for _, kept := range []struct {
		via        Via
		kind, name string
	}{{Reference, "WorkflowTemplate", library}, {ClusterReference, "ClusterWorkflowTemplate", clusterLibrary}} {
		if templates := own.libraries[kept.via].templates; templates != nil {
			others = append(others, manifest{APIVersion: argoAPI, Kind: kept.kind, Metadata: objectMeta{Name: kept.name}, Spec: &spec{Templates: templates}})
		}
	}
	if strings.Contains(text, "configMapKeyRef") {
		others = append(others, manifest{
			APIVersion: "v1", Kind: "ConfigMap", Data: map[string]string{"one": "1", "two": "2", "text": "stored"},
			Metadata: objectMeta{Name: ConfigMap, Labels: map[string]string{replay.Prefix + "configmap-type": "Parameter"}},
		})
	}
	first := workflow
	if c.Cron != nil {
		first = c.Cron.starting(workflow)
	}
	return slices.Concat([]manifest{first}, others, c.rivalsOf(workflow))
}

// rivalsOf has a copy of the Workflow for each action that submits one.
func (c *Case) rivalsOf(workflow manifest) (rivals []manifest) {
	for _, action := range c.Actions {
		if action.Name == Submit {
			rival, own := workflow, *workflow.Spec
			own.Priority, own.Synchronization = cmp.Or(action.Priority, own.Priority), cmp.Or(action.Locks, own.Synchronization)
			rival.Metadata.Name, rival.Metadata.GenerateName, rival.Spec = Rival(len(rivals)), "", &own
			rivals = append(rivals, rival)
		}
	}
	return rivals
}

// Rival is the alias of a Workflow that the action Submit creates, by the number of those before it.
func Rival(number int) string { return "rival-" + Letters(number) }

// Patch is the step of the action EditSpec or RaiseLimit. It is nil for any other, and if there is nothing to patch.
func (r Rendered) Patch(action *Action) *scenario.Patch {
	type fields = map[string]any
	patch := map[string]*scenario.Patch{
		EditSpec:   {Kind: "WorkflowTemplate", Name: storedSpec, Merge: fields{"spec": fields{"podMetadata": fields{"labels": fields{Label: "edited"}}}}},
		RaiseLimit: {Kind: "ConfigMap", Name: ConfigMap, Merge: fields{"data": fields{"one": "2"}}},
	}[action.Name]
	if patch == nil || !slices.ContainsFunc(r.Manifests, patch.Selects) {
		return nil
	}
	return patch
}

// names gives each call a letter, in the order of the tree, and knows which are tasks.
type names map[string]struct {
	letter string
	isTask bool
}

var placeholder = regexp.MustCompile(`(steps(?:\.|\['))?(@[a-z]+)`)

func namesOf(c *Case) names {
	all := names{}
	for _, site := range c.Sites() {
		if name := placeholder.FindString(site.Name); site.IsStep() && all[name].letter == "" {
			entry := all[name]
			entry.letter, entry.isTask = Letters(len(all)), site.IsTask()
			all[name] = entry
		}
	}
	return all
}

// Letters spells a number as a, b, and after z as za.
func Letters(number int) string { return strings.Repeat("z", number/26) + string(rune('a'+number%26)) }

func (n names) replace(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		scope, name, _ := strings.Cut(match, "@")
		entry, exists := n["@"+name]
		if !exists {
			return scope + "gone"
		}
		if entry.isTask {
			scope = strings.Replace(scope, "steps", "tasks", 1)
		}
		return scope + entry.letter
	})
}
