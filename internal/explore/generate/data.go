package generate

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

// passValue hands a value to a call, mostly from an earlier step.
func (g *grower) passValue() {
	site := g.site(func(s *flow.Site) bool { return s.Call != g.Root })
	if site == nil {
		return
	}
	if site.IsStep() && len(site.Parent.Template.Earlier(site.Call)) == 0 && !g.oneIn(3) {
		site = g.siteOf(g.appendTo(site.Parent.Template, false))
	}
	g.feed(site)
}

func (g *grower) feed(site *flow.Site) {
	// The field onExit takes no arguments.
	if isPod(site) && (site.Name == flow.OnExit || g.oneIn(5)) {
		site.Template.Value = g.tag(g.variableWithin(site, text), text)
	} else if site.Name != flow.OnExit {
		g.give(site, g.tag(g.variableAt(site, text), text))
	}
}

// give passes a value to a new input of a call's template, and returns the input's variable.
func (g *grower) give(site *flow.Site, value string) string {
	t, name := site.Template, "x"
	for flow.Named(t.Inputs, name) != nil || flow.Named(site.Arguments, name) != nil {
		name += "x"
	}
	t.Inputs, site.Arguments = append(t.Inputs, &flow.Parameter{Name: name}), append(site.Arguments, &flow.Parameter{Name: name, Value: &value})
	variable := "inputs.parameters." + name
	if t.IsPod() && t.Value == "" && g.oneIn(2) {
		t.Value = g.tag(variable, text)
	}
	return variable
}

// argumentFor is an argument with a value, or now and then one from a ConfigMap.
func (g *grower) argumentFor(name, value string) *flow.Parameter {
	if g.oneIn(5) {
		return &flow.Parameter{Name: name, ValueFrom: g.fromConfigMap()}
	}
	return &flow.Parameter{Name: name, Value: &value}
}

func (g *grower) fromConfigMap() *flow.ValueFrom {
	if g.oneIn(3) {
		return &flow.ValueFrom{ConfigMapKeyRef: &flow.Key{Name: flow.ConfigMap, Key: "gone"}, Default: new("fallback")}
	}
	return &flow.ValueFrom{ConfigMapKeyRef: &flow.Key{Name: flow.ConfigMap, Key: "text"}}
}

// defaultInput gives an input a value of its own, which an argument may outrank.
func (g *grower) defaultInput() {
	site := g.site(anywhere)
	t := site.Template
	if len(t.Inputs) == 0 || g.oneIn(3) {
		g.give(site, oneOf(g, "", g.literal(text)))
	}
	input, own := t.Inputs[len(t.Inputs)-1], g.literal(text)
	if g.oneIn(2) {
		site.Arguments = slices.DeleteFunc(site.Arguments, func(argument *flow.Parameter) bool { return argument.Name == input.Name })
	}
	if g.oneIn(2) {
		own = g.tag(g.variableWithin(site, text), text)
	}
	switch g.random.IntN(4) {
	case 0:
		input.ValueFrom = g.fromConfigMap()
	case 1:
		input.Value = &own
	default:
		input.Default = &own
	}
}

// export gives a template an output that the whole workflow can see. A later step may set it again.
func (g *grower) export() {
	site := g.site(anywhere)
	if g.outputOf(site, text).GlobalName = "g"; site.IsStep() && g.oneIn(2) {
		g.outputOf(g.siteOf(g.appendTo(site.Parent.Template, false)), text).GlobalName = "g"
	}
}

// variableAt makes a variable exist where a call is written, and returns its name.
func (g *grower) variableAt(site *flow.Site, wanted shape) string {
	producers := g.producers(site)
	switch lot := g.random.IntN(10); {
	case site.Loops() && wanted <= word && lot < 5:
		return g.item(site)
	case len(producers) > 0 && lot < 9:
		return g.productOf(g.siteOf(oneOf(g, producers...)), wanted)
	case site.Parent != nil:
		return g.variableWithin(site.Parent, wanted)
	case site.Subject != nil && wanted <= word && lot < 5:
		return "workflow.status"
	}
	return g.globalVariable(site, wanted)
}

// producers are the steps whose variables a call can read. A hook reads mostly those of its subject.
func (g *grower) producers(site *flow.Site) []*flow.Call {
	switch {
	case site.Parent == nil:
		return nil
	case site.Subject != nil:
		return append(site.Parent.Template.Earlier(site.Subject.Call), site.Subject.Call, site.Subject.Call)
	}
	return site.Parent.Template.Earlier(site.Call)
}

// variableWithin makes a variable exist inside a call's template, and returns its name.
func (g *grower) variableWithin(site *flow.Site, wanted shape) string {
	inHandler := site.Inside(func(s *flow.Site) bool { return s.Subject != nil && s.Parent == nil })
	switch lot := g.random.IntN(10); {
	case site.Template.RetryStrategy != nil && wanted <= word && lot < 5:
		return oneOf(g, "retries", "retries", "lastRetry.exitCode", "lastRetry.status")
	case inHandler && wanted <= word && lot < 5:
		return "workflow.status"
	case lot > 7 || site.Name == flow.OnExit:
		return g.globalVariable(site, wanted)
	case site.Call == g.Root || g.oneIn(2):
		return g.give(site, g.literal(wanted))
	}
	return g.give(site, g.tag(g.variableAt(site, wanted), wanted))
}

func (g *grower) globalVariable(site *flow.Site, wanted shape) string {
	if site.Parent == nil && site.Subject != nil || site.Parent != nil && site.Parent.Subject != nil {
		if pod := g.podIn(g.Root); pod != nil && pod.Call != site.Call && g.oneIn(2) {
			g.outputOf(pod, wanted).GlobalName = "g"
			return "workflow.outputs.parameters.g"
		}
	}
	if wanted <= word && g.oneIn(6) {
		if g.oneIn(2) {
			g.Settings.WorkflowMetadata = &flow.Metadata{Labels: map[string]string{flow.Label: "added"}}
		}
		return "workflow.labels." + flow.Label
	}
	name := []string{"p", "p", "items", "count"}[wanted]
	if flow.Named(g.Root.Arguments, name) == nil {
		g.Root.Arguments = append(g.Root.Arguments, &flow.Parameter{Name: name, Value: new(g.literal(wanted))})
	}
	return "workflow.parameters." + name
}

// productOf makes a step produce something, and returns its variable. Most of the steps then run into an edge.
func (g *grower) productOf(producer *flow.Site, wanted shape) (variable string) {
	t, prefix := producer.Template, "steps."+producer.Name
	switch lot := g.random.IntN(12); {
	case lot < 2 && wanted <= word:
		variable = prefix + ".status"
	case lot == 2 && wanted != list && t.IsPod():
		variable = prefix + ".exitCode"
	case t.Kind == flow.HTTP || t.Kind == flow.Data:
		variable = prefix + ".outputs.result"
	case lot < 6 && t.IsPod():
		t.Prints, variable = true, prefix+".outputs.result"
		g.setValue(producer, wanted)
	case lot == 6:
		g.outputOf(producer, wanted).GlobalName, variable = "g", "workflow.outputs.parameters.g"
	case lot < 9 && producer.Loops():
		g.outputOf(producer, text)
		variable = prefix + ".outputs.parameters"
	default:
		variable = prefix + ".outputs.parameters." + g.outputOf(producer, wanted).Name
	}
	g.runIntoEdge(producer, wanted)
	return variable
}

// runIntoEdge may have a step that produces something skipped, failed, looped or retried.
func (g *grower) runIntoEdge(producer *flow.Site, wanted shape) {
	if !producer.IsStep() {
		return
	}
	switch t := producer.Template; g.random.IntN(10) {
	case 0, 1:
		producer.When = "false"
	case 2, 3:
		g.tolerateAt(producer)
	case 4:
		if !producer.Loops() {
			g.loopAt(producer)
		}
	case 5:
		if t.IsPod() {
			if succeedsAgain(t); wanted != list {
				t.Value = "{{retries}}"
			}
		}
		if g.oneIn(2) {
			g.hookAt(producer, oneOf(g, flow.Exit, "notify"))
		}
	}
	g.focus = producer.Call
}

func (g *grower) setValue(pod *flow.Site, wanted shape) {
	if t := pod.Template; t.Value == "" && g.oneIn(4) {
		t.Value = "{{" + g.variableWithin(pod, wanted) + "}}"
	} else if t.Value == "" {
		t.Value = g.literal(wanted)
	}
}

// outputOf gives a template an output, unless it has one.
func (g *grower) outputOf(site *flow.Site, wanted shape) *flow.Parameter {
	t := site.Template
	if output := flow.Named(t.Outputs, "out"); output != nil {
		return output
	}
	from := &flow.ValueFrom{Default: oneOf(g, nil, nil, nil, new("fallback"), new(""))}
	output := &flow.Parameter{Name: "out", ValueFrom: from}
	if t.Kind == flow.HTTP || t.Kind == flow.Data {
		return output // These have only a result.
	}
	switch t.Outputs = append(t.Outputs, output); {
	case t.Kind == flow.Resource:
		from.JSONPath = oneOf(g, "{.data.v}", "{.data.v}", "{.data.gone}")
	case t.Kind == flow.Suspend:
		from.Supplied = &struct{}{}
	case t.Nests() && g.oneIn(2):
		from.Parameter = "{{" + g.productOf(g.siteOf(oneOf(g, t.Calls...)), wanted) + "}}"
	case t.Nests():
		from.Expression = g.choice(t, wanted)
	case g.oneIn(8):
		from.Path = flow.MissingFile
	case g.oneIn(8):
		output.ValueFrom, output.Value = nil, new(g.tag(g.variableWithin(site, wanted), wanted))
	default:
		from.Path = flow.OutputFile
		g.setValue(site, wanted)
	}
	return output
}

// choice is an expression for a template's output, which may pick among its steps.
func (g *grower) choice(t *flow.Template, wanted shape) string {
	producer := oneOf(g, t.Calls...)
	product := g.inExpression(g.productOf(g.siteOf(producer), wanted))
	return oneOf(g, product, product+" ?? 'none'", "steps."+producer.Name+".status == 'Succeeded' ? "+product+" : 'none'")
}

// item is the variable of a loop's item, or of its field if the items have one.
func (g *grower) item(site *flow.Site) string {
	if items := flow.Text(&site.Control); strings.Contains(items, `"k`) && !g.oneIn(4) {
		return "item.k"
	}
	return "item"
}
