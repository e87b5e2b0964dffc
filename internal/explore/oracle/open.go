package oracle

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

// openQuestion says why sound engines may differ on a valid case, or returns "".
func openQuestion(c *flow.Case, played Simulation) string {
	whole := flow.Text(c)
	if strings.Contains(whole, `"podMetadata"`) && strings.Contains(whole, `"templateDefaults":{"metadata"`) {
		return "whether podMetadata outranks templateDefaults"
	}
	if strings.Contains(whole, `"secondsAfterFailure"`) && played.Erred() {
		return "whether a workflow is Failed or Error, which picks its TTL"
	}
	if strings.Contains(whole, `"kind":"`+string(flow.Suspend)) && slices.ContainsFunc(c.Actions, func(a *flow.Action) bool { return a.Name == flow.Resubmit && a.Force }) {
		return "whether a memoized resubmit keeps an approval"
	}
	if strings.Contains(whole, `"continueOn"`) && slices.ContainsFunc(c.Actions, func(a *flow.Action) bool { return a.Name == flow.Retry && a.Force }) && played.firstSucceeded() {
		return "whether the retry of a workflow that succeeded runs an excused failure again"
	}
	if question := openAroundTheSteps(c, whole, played); question != "" {
		return question
	}
	wasKilled := slices.ContainsFunc(played.State.Pods, func(pod *replay.Pod) bool { return pod.ExitCode > 128 })
	for _, site := range c.Sites() {
		t := site.Template
		reads := func(rest string) bool {
			return site.IsStep() && regexp.MustCompile(site.Name+`('\])?\.outputs\.`+rest).MatchString(whole)
		}
		switch {
		case wasKilled && strings.Contains(t.Ending, flow.Held) && (t.Prints || t.Outputs != nil):
			return "whether the outputs of a pod that is killed are saved"
		case t.Daemon && !site.IsStep():
			return "how a daemon ends that is no step"
		case t.FailFast && (t.RetryStrategy != nil || strings.Contains(flow.Text(&c.Settings), "retryStrategy")):
			return "when a retried template notices a failure for failFast"
		case site.Loops() && !json.Valid([]byte(t.Value)) && reads("result"):
			return "whether a loop's result may be other than JSON"
		case !site.Loops() && reads(`parameters[^.\[]`):
			return "what all the outputs are of a step that is no loop"
		case reads(`parameters\.`) && t.Outputs == nil, reads(`artifacts\.`) && t.Gives == nil && strings.Contains(whole, `"fromExpression"`):
			return "what an output is that its template does not declare"
		case site.Subject != nil && site.Name != flow.Exit && strings.Contains(site.Expression, site.Subject.Name) && strings.Contains(site.Expression, ".outputs."):
			return "what a step's outputs are to a hook that watches it run"
		case site.Subject != nil && strings.Contains(site.Expression, ".outputs.") && played.hasNode(func(n *replay.Node) bool { return n.Phase == history.Failed }):
			return "whether a hook's expression may read an output that a failed step lacks"
		case t.Kind == flow.HTTP && site.IsStep() && site.Parent.Template.Parallelism > 0:
			return "whether a request, which is no pod, takes a place under parallelism"
		case t.Memoize != nil && strings.Contains(whole, `"backoff"`) && strings.Contains(whole, `"parallelism"`):
			return "whether a step keeps its place during a backoff, which decides a later hit"
		case readsAStranger(site):
			return "what a variable is of a step that may not have ended"
		case !hasItem(site) && itemVariable.MatchString(flow.Text(&site.Arguments)+site.When):
			return "what `item` is outside a loop"
		case slices.ContainsFunc(t.Outputs, takesOtherThanAStep):
			return "whether an output may be taken from a variable that is no step's"
		}
	}
	return ""
}

// openAroundTheSteps asks about what steps keep and share.
func openAroundTheSteps(c *flow.Case, whole string, played Simulation) string {
	takes := func(verbs ...string) bool {
		return slices.ContainsFunc(c.Actions, func(a *flow.Action) bool { return slices.Contains(verbs, a.Name) })
	}
	isCutShort := takes(flow.DeletePod, flow.EvictPod) || slices.ContainsFunc(played.State.Pods, func(pod *replay.Pod) bool { return pod.ExitCode > 128 })
	switch has := func(field string) bool { return strings.Contains(whole, `"`+field+`":`) }; {
	case isCutShort && (has("archiveLogs") || slices.ContainsFunc(c.Sites(), func(s *flow.Site) bool { return s.Template.Gives != nil && s.Template.Waits() })):
		return "whether a pod that is killed has the time to save its artifacts"
	case has("archiveLogs") && slices.ContainsFunc(c.Sites(), func(s *flow.Site) bool { return s.Template.Kind == flow.Data }):
		return "whether a data template, which runs no program of the user's, has a log to archive"
	case has("artifactGC") && slices.ContainsFunc(c.Sites(), givesALooseFolder):
		return "whether a folder is collected whose key does not end with a slash"
	case has("podDisruptionBudget") && takes(flow.EvictPod):
		return "whether a budget is there in time to refuse an eviction"
	case c.Cron != nil && endsTogether(played.State) && slices.ContainsFunc(played.State.Workflows, func(w *replay.Workflow) bool { return w.Deleted != nil }):
		return "which of two workflows that end together is the older"
	case played.Rejected() && played.hasNode(func(n *replay.Node) bool { return n.Type == "Skipped" }) && slices.ContainsFunc(c.Sites(), passesOnAnArtifact):
		return "whether a template needs the artifact of a skipped step, which it only passes on"
	case has("memoize") && takes(flow.Submit) && strings.Contains(whole, `"value":"{{retries}}"`):
		return "which entry stays of two runs that overlap, and give different outputs"
	case sharesAKey(c):
		return "what a hit gives that another template has saved"
	}
	return ""
}

// firstSucceeded looks at the first end, which a manual retry may follow.
func (s Simulation) firstSucceeded() bool {
	end := slices.IndexFunc(s.Decisions, func(d world.Decision) bool { return d.Kind == world.NoteFinish && d.Node == "" })
	return end >= 0 && string(s.Decisions[end].Phase) == string(history.Succeeded)
}

func givesALooseFolder(site *flow.Site) bool {
	return slices.ContainsFunc(site.Template.Gives, func(a *flow.Artifact) bool {
		return a.Path == flow.OutputFolder && a.Archive != nil && a.Archive.None != nil && !strings.HasSuffix(a.Key, "/")
	})
}

func passesOnAnArtifact(site *flow.Site) bool {
	return len(site.Template.Calls) > 0 && slices.ContainsFunc(site.Template.Gives, func(a *flow.Artifact) bool { return !a.Optional })
}

func sharesAKey(c *flow.Case) bool {
	templates := map[string]string{}
	return slices.ContainsFunc(c.Sites(), func(s *flow.Site) bool {
		if s.Template.Memoize == nil {
			return false
		}
		key, text := s.Template.Memoize.Key, flow.Text(s.Template)
		other, isTaken := templates[key]
		templates[key] = text
		return isTaken && other != text
	})
}

var itemVariable = regexp.MustCompile(`\{\{[^}]*\bitem\b`)

// hasItem reports a call that is made for each item. Of a loop's hooks, only the exit hook is.
func hasItem(site *flow.Site) bool {
	return site.Loops() && (site.WithItems == nil || len(site.WithItems) > 0) || site.Subject != nil && site.Subject.Loops() && site.Name == flow.Exit
}

func takesOtherThanAStep(output *flow.Parameter) bool {
	return output.ValueFrom != nil && output.ValueFrom.Parameter != "" && !strings.HasPrefix(output.ValueFrom.Parameter, "{{steps.")
}

var stepVariable = regexp.MustCompile(`steps(?:\.|\[')(@[a-z]+)`)

// readsAStranger reports a hook that reads a step which is neither its subject nor one before that.
func readsAStranger(hook *flow.Site) bool {
	if hook.Subject == nil || hook.Parent == nil {
		return false
	}
	known := append(hook.Parent.Template.Earlier(hook.Subject.Call), hook.Subject.Call)
	return slices.ContainsFunc(stepVariable.FindAllStringSubmatch(flow.Text(&hook.Arguments)+hook.Expression, -1), func(match []string) bool {
		return !slices.ContainsFunc(known, func(step *flow.Call) bool { return step.Name == match[1] })
	})
}
