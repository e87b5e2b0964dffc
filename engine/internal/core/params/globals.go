package params

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/artifacts"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/reuse"
	"github.com/wfconform/wfconform/engine/internal/validate"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

const createdVariable = "workflow.creationTimestamp"

// directives are those of strftime in which the creation time can be had.
var directives = strings.Fields("a A b B c C d D e f F g G h H I j k l m M p P r R s S T u U V w W x X y Y z Z % -d -H -I -j -m -M -S -U -W")

// Globals are the workflow.* variables.
type Globals struct {
	// Scope holds them, and sees later changes to them.
	Scope  *vars.Scope
	values vars.Values
	wf     *api.Workflow
}

// NewGlobals reads the variables of a workflow.
func NewGlobals(wf *api.Workflow, spec *api.Spec, now time.Time, evaluator *expression.Evaluator, configMaps ConfigMaps, known reuse.Table) (*Globals, error) {
	created, _ := reuse.Of(known, wf.CreationTimestamp, func() (vars.Values, error) { return creationTime(wf.CreationTimestamp.UTC()), nil })
	values := vars.Values{
		"workflow.name": wf.Name, "workflow.namespace": wf.Namespace, "workflow.uid": string(wf.UID),
		"workflow.mainEntrypoint": spec.Entrypoint, "workflow.serviceAccountName": spec.ServiceAccountName,
		"workflow.status":   string(api.Running),
		"workflow.duration": fmt.Sprintf("%f", now.Sub(cmp.Or(wf.Status.StartedAt.Time, now)).Seconds()),
	}
	if spec.Priority != nil {
		values["workflow.priority"] = strconv.Itoa(int(*spec.Priority))
	}
	if scheduled, ok := wf.Annotations[api.AnnotationScheduledTime]; ok {
		values["workflow.scheduledTime"] = scheduled
	}
	for prefix, entries := range map[string]map[string]string{"workflow.labels": wf.Labels, "workflow.annotations": wf.Annotations} {
		values[prefix] = vars.EscapedJSON(entries)
		values[prefix+".json"] = values[prefix]
		for key, value := range entries {
			values[prefix+"."+key] = value
		}
	}
	g := &Globals{Scope: vars.New(created, evaluator).With(values), values: values, wf: wf}
	g.AddOutputs(values)
	return g, g.addArguments(spec.Arguments, configMaps)
}

func creationTime(created time.Time) vars.Values {
	values := vars.Values{}
	values[createdVariable] = created.Format(time.RFC3339)
	values[createdVariable+".RFC3339"] = created.Format(time.RFC3339)
	values[createdVariable+".L"] = created.Format(".000")
	for _, directive := range directives {
		values[createdVariable+"."+directive] = strftime.Format("%"+directive, created)
	}
	return values
}

// TimeFormats returns the directives, such as Y, in which a text asks for the creation time.
func TimeFormats(text string) []string {
	tags := slices.DeleteFunc(vars.Tags(text), func(tag string) bool { return !strings.HasPrefix(tag, createdVariable) })
	return slices.DeleteFunc(slices.Clone(directives), func(directive string) bool { return !slices.Contains(tags, createdVariable+"."+directive) })
}

func (g *Globals) addArguments(arguments api.Arguments, configMaps ConfigMaps) error {
	if err := validate.Arguments("spec.arguments", arguments); err != nil {
		return err
	}
	g.values["workflow.parameters"] = vars.EscapedJSON(arguments.Parameters)
	g.values["workflow.parameters.json"] = g.values["workflow.parameters"]
	for _, argument := range arguments.Parameters {
		value, err := configMaps.valueOf(argument, g.Scope)
		if err != nil {
			return fmt.Errorf("spec.arguments.%s %w", argument.Name, err)
		}
		g.values["workflow.parameters."+argument.Name] = value
	}
	for _, argument := range arguments.Parameters { // one may refer to another
		name := "workflow.parameters." + argument.Name
		g.values[name] = g.Scope.SubstituteIfPossible(g.values[name])
	}
	return nil
}

// SetStatus sets workflow.status.
func (g *Globals) SetStatus(phase api.Phase) { g.values["workflow.status"] = string(phase) }

// SetFailures sets workflow.failures, which the workflow's hooks and exit handler see.
func (g *Globals) SetFailures(nodes []*api.Node) {
	type failure struct {
		DisplayName  string      `json:"displayName"`
		Message      string      `json:"message"`
		TemplateName string      `json:"templateName"`
		Phase        api.Phase   `json:"phase"`
		PodName      string      `json:"podName"`
		FinishedAt   metav1.Time `json:"finishedAt"`
	}
	var failures []failure
	for _, n := range nodes {
		failures = append(failures, failure{n.DisplayName, n.Message, n.Template(), n.Phase, api.PodName(g.wf, n), n.FinishedAt})
	}
	g.values["workflow.failures"] = strconv.Quote(vars.EscapedJSON(failures))
}

// AddOutputs sets the variables of the workflow's outputs in values.
func (g *Globals) AddOutputs(values vars.Values) {
	if outputs := g.wf.Status.Outputs; outputs != nil {
		Add(values, "workflow.outputs", outputs.Parameters)
		artifacts.Add(values, "workflow.outputs", outputs.Artifacts)
	}
}

// Export copies the outputs that have a globalName to the workflow's.
func (g *Globals) Export(outputs *api.Outputs) {
	if outputs == nil {
		return
	}
	for _, output := range outputs.Parameters {
		if output.GlobalName == "" || output.Value == nil {
			continue
		}
		var global api.Parameters
		if g.wf.Status.Outputs != nil {
			global = slices.Clone(g.wf.Status.Outputs.Parameters)
		}
		if existing := global.Get(output.GlobalName); existing != nil {
			existing.Value = output.Value
		} else {
			global = append(global, api.Parameter{Name: output.GlobalName, Value: output.Value})
		}
		g.wf.Status.Outputs = &api.Outputs{Parameters: global, Artifacts: g.artifacts()}
		g.values["workflow.outputs.parameters."+output.GlobalName] = string(*output.Value)
	}
	for _, output := range outputs.Artifacts {
		if output.GlobalName != "" {
			g.exportArtifact(output)
		}
	}
}

func (g *Globals) artifacts() api.Artifacts {
	return cmp.Or(g.wf.Status.Outputs, &api.Outputs{}).Artifacts
}

func (g *Globals) exportArtifact(output api.Artifact) {
	output.Name, output.GlobalName, output.Path = output.GlobalName, "", ""
	all := *cmp.Or(g.wf.Status.Outputs, &api.Outputs{})
	all.Artifacts = slices.Clone(all.Artifacts)
	if earlier := all.Artifacts.Get(output.Name); earlier != nil {
		*earlier = output
	} else {
		all.Artifacts = append(all.Artifacts, output)
	}
	g.wf.Status.Outputs = &all
	artifacts.Add(g.values, "workflow.outputs", all.Artifacts)
}
