package core

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/validate"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// globalScope holds the workflow.* variables. It sees later changes to them.
func (p *pass) globalScope() *vars.Scope { return vars.New(p.globals, p.evaluator) }

func (p *pass) loadGlobals() error {
	wf := p.wf
	p.globals = vars.Values{
		"workflow.name": wf.Name, "workflow.namespace": wf.Namespace, "workflow.uid": string(wf.UID),
		"workflow.mainEntrypoint": p.spec.Entrypoint, "workflow.serviceAccountName": p.spec.ServiceAccountName,
		"workflow.status":   string(api.Running),
		"workflow.duration": fmt.Sprintf("%f", p.in.Now.Sub(cmp.Or(wf.Status.StartedAt.Time, p.in.Now)).Seconds()),
	}
	if p.spec.Priority != nil {
		p.globals["workflow.priority"] = strconv.Itoa(int(*p.spec.Priority))
	}
	p.addCreationTime(wf.CreationTimestamp.UTC())
	if scheduled, ok := wf.Annotations[api.AnnotationScheduledTime]; ok {
		p.globals["workflow.scheduledTime"] = scheduled
	}
	for prefix, entries := range map[string]map[string]string{"workflow.labels": wf.Labels, "workflow.annotations": wf.Annotations} {
		p.globals[prefix] = vars.EscapedJSON(entries)
		p.globals[prefix+".json"] = p.globals[prefix]
		for key, value := range entries {
			p.globals[prefix+"."+key] = value
		}
	}
	if wf.Status.Outputs != nil {
		addParameters(p.globals, "workflow.outputs", wf.Status.Outputs.Parameters)
	}
	return p.addArguments()
}

func (p *pass) addArguments() error {
	if err := validate.Arguments("spec.arguments", p.spec.Arguments); err != nil {
		return err
	}
	arguments, scope := p.spec.Arguments.Parameters, p.globalScope()
	p.globals["workflow.parameters"] = vars.EscapedJSON(arguments)
	p.globals["workflow.parameters.json"] = p.globals["workflow.parameters"]
	for _, argument := range arguments {
		value, err := p.valueOf(argument, scope)
		if err != nil {
			return fmt.Errorf("spec.arguments.%s %w", argument.Name, err)
		}
		p.globals["workflow.parameters."+argument.Name] = value
	}
	for _, argument := range arguments { // one may refer to another
		name := "workflow.parameters." + argument.Name
		p.globals[name] = scope.SubstituteIfPossible(p.globals[name])
	}
	return nil
}

// describeOutcome sets the variables that the workflow's hooks and exit handler see.
func (p *pass) describeOutcome(root *api.Node) {
	type failure struct {
		DisplayName  string      `json:"displayName"`
		Message      string      `json:"message"`
		TemplateName string      `json:"templateName"`
		Phase        api.Phase   `json:"phase"`
		PodName      string      `json:"podName"`
		FinishedAt   metav1.Time `json:"finishedAt"`
	}
	var failures []failure
	for _, n := range p.sortedNodes(func(n *api.Node) bool { return n.Phase.Unsuccessful() }) {
		failures = append(failures, failure{n.DisplayName, n.Message, n.Template(), n.Phase, api.PodName(p.wf, n), n.FinishedAt})
	}
	p.globals["workflow.status"] = string(root.Outcome())
	p.globals["workflow.failures"] = strconv.Quote(vars.EscapedJSON(failures))
}

// export copies the outputs that have a globalName to the workflow's.
func (p *pass) export(outputs *api.Outputs) {
	if outputs == nil {
		return
	}
	for _, output := range outputs.Parameters {
		if output.GlobalName == "" || output.Value == nil {
			continue
		}
		var global api.Parameters
		if p.wf.Status.Outputs != nil {
			global = slices.Clone(p.wf.Status.Outputs.Parameters)
		}
		if existing := global.Get(output.GlobalName); existing != nil {
			existing.Value = output.Value
		} else {
			global = append(global, api.Parameter{Name: output.GlobalName, Value: output.Value})
		}
		p.wf.Status.Outputs = &api.Outputs{Parameters: global}
		p.globals["workflow.outputs.parameters."+output.GlobalName] = string(*output.Value)
	}
}

func addParameters(values vars.Values, prefix string, parameters api.Parameters) {
	for _, parameter := range parameters {
		if parameter.Value != nil {
			values[prefix+".parameters."+parameter.Name] = string(*parameter.Value)
		}
	}
}
