// Package rewrite writes a workflow in other ways that must not change its result.
// An engine whose result does change contradicts itself, which needs no reference to see.
package rewrite

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

// Rewrite is one such way.
type Rewrite struct {
	// Name is stored in a corpus. Words follow "the same workflow".
	Name, Words string
	// edit changes every place where the rewrite is safe.
	edit func(*flow.Case)
}

// Harmless names the hook that a rewrite adds. It is left out when results are compared.
const Harmless = "harmless"

// All lists the rewrites.
func All() []Rewrite {
	return []Rewrite{
		{"steps-as-dag", "with its steps as a DAG", eachSite(stepsAsDAG)},
		{"dag-as-steps", "with its DAG as steps", eachSite(DAGAsSteps)},
		{"inlined", "with its templates inline", reach(flow.Inline)},
		{"referred", "with its templates in a WorkflowTemplate", reach(flow.Reference)},
		{"local", "with all templates in its own spec", local},
		{"stored", "with its spec in a WorkflowTemplate", func(c *flow.Case) { c.Stored = c.Stored || c.Override == nil }},
		{"unrolled", "with its loops unrolled", eachSite(unroll)},
		{"loop-from-parameter", "with its loops fed by withParam", eachSite(itemsAsParam)},
		{"limit-zero", "with a retry limit of 0", eachSite(limitZero)},
		{"harmless-hook", "with a hook that does nothing", eachSite(addHook)},
		{"one-at-a-time", "with `parallelism: 1`", oneAtATime},
		{"paused", "with a suspend and a resume", pause},
		{"restarted", "with a restart of the controller", func(c *flow.Case) { c.Actions = slices.Insert(c.Actions, 0, &flow.Action{Name: flow.Restart}) }},
		{"repacked", "with its artifacts in another archive", eachSite(repack)},
		{"memoized", "with a cache that always misses", eachSite(missCache)},
		{"logged", "with its logs archived", archiveLogs},
		{"collected", "with its artifacts deleted at its end", collect},
		{"with-claim", "with a claim that nothing mounts", addClaim},
		{"scheduled", "started by a CronWorkflow", schedule},
	}
}

// KeepsErrors is false for a rewrite that changes what an Error becomes: steps pass one on as Failed, and a DAG as Error.
func (r Rewrite) KeepsErrors() bool { return r.Name != "steps-as-dag" && r.Name != "dag-as-steps" }

// KeepsRejections is false if the rewrite changes what follows from a call that cannot run as written.
// Such a step ends its whole group, whatever its continueOn says, and has no hooks. Such a task only ends itself.
func (r Rewrite) KeepsRejections(c *flow.Case) bool {
	return r.KeepsErrors() || !slices.ContainsFunc(c.Sites(), func(s *flow.Site) bool {
		return s.IsStep() && (s.ContinueOn != nil || s.Parallel || s.Loops() || s.Hooks != nil)
	})
}

// Named finds a rewrite.
func Named(name string) (Rewrite, bool) {
	all := All()
	if i := slices.IndexFunc(all, func(r Rewrite) bool { return r.Name == name }); i >= 0 {
		return all[i], true
	}
	return Rewrite{}, false
}

// Apply returns the rewritten case, or nil if the rewrite is safe nowhere in it.
func (r Rewrite) Apply(c *flow.Case) *flow.Case {
	rewritten := flow.Clone(c)
	if r.edit(rewritten); flow.Text(rewritten) == flow.Text(c) {
		return nil
	}
	rewritten.Rewrite = ""
	return rewritten
}

func eachSite(edit func(*flow.Case, *flow.Site)) func(*flow.Case) {
	return func(c *flow.Case) {
		for _, site := range c.Sites() {
			edit(c, site)
		}
	}
}

func mentions(c *flow.Case, words ...string) bool {
	text := flow.Text(c)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// stepsAsDAG leaves failFast alone, which means less in a DAG, and a manual retry, which runs all later steps again but only dependent tasks.
func stepsAsDAG(c *flow.Case, site *flow.Site) {
	t := site.Template
	if t.Kind != flow.Steps || t.FailFast || mentions(c, `"`+flow.Retry+`"`) || dependsOnKind(c, t) {
		return
	}
	var before, group []string
	for i, step := range t.Calls {
		if i > 0 && !step.Parallel {
			before, group = group, nil
		}
		step.Dependencies, step.Parallel, step.AfterGap, group = before, false, false, append(group, step.Name)
	}
	t.Kind = flow.DAG
}

// DAGAsSteps rewrites a DAG that is a chain.
func DAGAsSteps(c *flow.Case, site *flow.Site) {
	t := site.Template
	if t.Kind != flow.DAG || t.FailFast || t.Plan != (flow.Plan{}) || dependsOnKind(c, t) {
		return
	}
	for i, task := range t.Calls {
		if task.Depends != "" || retryDependsOnKind(c, task) || i > 0 && !task.DependsOn(t.Calls[i-1]) {
			return
		}
	}
	for _, task := range t.Calls {
		task.Dependencies = nil
	}
	t.Kind = flow.Steps
}

// reach moves the pods' templates. Defaults are for the workflow's own templates.
func reach(via flow.Via) func(*flow.Case) {
	return eachSite(func(c *flow.Case, site *flow.Site) {
		if site.IsStep() && !site.Template.Nests() && !mentions(c, "templateDefaults") && !readsCallersAttempt(site) {
			site.Via = via
		}
	})
}

func local(c *flow.Case) {
	if c.Override == nil {
		c.Stored = false
	}
	for _, site := range c.Sites() {
		if !mentions(c, "templateDefaults") && !readsCallersAttempt(site) {
			site.Via = ""
		}
	}
}

// unroll takes a loop over words in a steps template, if nothing else names the step.
func unroll(c *flow.Case, site *flow.Site) {
	var words []string
	items, own := flow.Text(&site.WithItems), flow.Text(site.Call)
	if json.Unmarshal([]byte(items), &words) != nil || len(words) == 0 || strings.Contains(items, `\`) || site.IsTask() || site.WithSequence != nil ||
		strings.Count(flow.Text(c), site.Name) > 1 || strings.Count(own, "item") != strings.Count(own, "{{item}}") || len(c.Actions) > 0 || site.Hooks != nil ||
		strings.Contains(flow.Text(&site.Files), "item") {
		return
	}
	t := site.Parent.Template
	var steps []*flow.Call
	for i, word := range words {
		step := flow.Clone(site.Call)
		step.Name, step.WithItems, step.Parallel = fmt.Sprintf("%s-%d", site.Name, i), nil, step.Parallel || i > 0
		step.When = strings.ReplaceAll(step.When, "{{item}}", word)
		for _, argument := range step.Arguments {
			if argument.Value != nil {
				argument.Value = new(strings.ReplaceAll(*argument.Value, "{{item}}", word))
			}
		}
		steps = append(steps, step)
	}
	if index := slices.Index(t.Calls, site.Call); index >= 0 {
		t.Calls = slices.Replace(t.Calls, index, index+1, steps...)
	}
}

func itemsAsParam(_ *flow.Case, site *flow.Site) {
	if len(site.WithItems) > 0 && site.WithSequence == nil {
		site.WithItems, site.WithParam = nil, flow.Text(&site.WithItems)
	}
}

// limitZero keeps clear of a strategy for the whole workflow, which it would outrank, and of the variables that it would bring into being.
// It also spares a pod whose hook can tell Pending from Running, as a Retry node is Running from its start.
func limitZero(c *flow.Case, site *flow.Site) {
	if site.Template.IsPod() && slices.ContainsFunc(site.Hooks, func(hook *flow.Call) bool {
		return readsPassingStatus(hook) || strings.Contains(hook.Expression, "Running") || strings.Contains(hook.Expression, "Pending")
	}) {
		return
	}
	common := flow.Text(&c.Settings) + flow.Text(c.Override)
	if t := site.Template; t.RetryStrategy == nil && !t.Daemon && !strings.Contains(common, "retryStrategy") && !mentions(c, "retries", "lastRetry", "displayName") {
		t.RetryStrategy = &flow.RetryStrategy{Limit: json.RawMessage("0")}
	}
}

// addHook keeps clear of what would act on the hook's pod too.
func addHook(c *flow.Case, site *flow.Site) {
	if site.IsStep() && !mentions(c, "eadline", "imeout", "maxDuration", flow.Stop, flow.Terminate, "failFast", Harmless) {
		site.Hooks = append(site.Hooks, &flow.Call{Name: Harmless, Template: &flow.Template{}, Control: flow.Control{Expression: "steps." + site.Name + ".status == 'Succeeded'"}})
	}
}

// oneAtATime keeps clear of all that depends on what runs side by side, such as the status that a hook reads when it starts.
func oneAtATime(c *flow.Case) {
	if !slices.ContainsFunc(c.Sites(), func(s *flow.Site) bool { return s.Subject != nil && readsPassingStatus(s.Call) }) &&
		!mentions(c, "/tmp/finish", "daemon", "eadline", "imeout", "maxDuration", "failFast", "actions", "parallelism") {
		c.Settings.Parallelism = 1
	}
}

func pause(c *flow.Case) {
	if !mentions(c, string(flow.Suspend), "eadline", "imeout", "maxDuration") {
		c.Actions = slices.Insert(c.Actions, 0, &flow.Action{Name: flow.Pause}, &flow.Action{Name: flow.Resume})
	}
}

// Reordered lists the steps of each group, and the tasks of each DAG, the other way round, or is nil if none would move.
// The API does not say which of them goes first, so a result that changes is luck.
func Reordered(c *flow.Case) *flow.Case {
	return Rewrite{edit: eachSite(func(_ *flow.Case, site *flow.Site) {
		calls := site.Template.Calls
		if site.Template.Kind == flow.DAG {
			slices.Reverse(calls)
			return
		}
		for start, end := 0, 1; start < len(calls); start, end = end, end+1 {
			for end < len(calls) && calls[end].Parallel {
				end++
			}
			calls[start].Parallel, calls[end-1].Parallel = true, false
			slices.Reverse(calls[start:end])
		}
	})}.Apply(c)
}
