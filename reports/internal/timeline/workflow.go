package timeline

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// tracks holds what each Workflow did, by its name.
type tracks map[string]*track

type track struct {
	whole Lane
	// nodes is keyed by name, so that a node that a manual retry makes again keeps its lane. names is in order of appearance.
	nodes map[string]*Lane
	names []string
	// deadline and ttl hold the times that the Workflow's own spec sets.
	deadline, ttl Lane
}

func (t tracks) of(workflow string) *track {
	if t[workflow] == nil {
		t[workflow] = &track{nodes: map[string]*Lane{}}
	}
	return t[workflow]
}

func (t *track) node(name string) *Lane {
	if t.nodes[name] == nil {
		t.nodes[name], t.names = &Lane{}, append(t.names, name)
	}
	return t.nodes[name]
}

func (t tracks) see(state *replay.State, update replay.Update) {
	if revision := update.Revision; revision != nil {
		t.of(revision.Workflow.Name).seeRevision(state, revision)
	}
}

func (t *track) seeRevision(state *replay.State, revision *replay.Revision) {
	workflow := revision.Workflow
	if revision.First || workflow.Phase != revision.Before.Phase {
		t.whole.enter(state.Now, workflow.Lifecycle)
	}
	t.seeDeadlines(state, revision)
	for _, change := range revision.Nodes {
		// A step group spans its steps, which have lanes of their own.
		if change.Node().Type == replay.TypeStepGroup {
			continue
		}
		lane := t.node(change.Node().Name)
		if change.After == nil {
			lane.leave(state.Now, "removed")
			continue
		}
		if change.Before == nil || change.Before.Phase != change.After.Phase {
			lane.enter(state.Now, change.After.Lifecycle)
		}
		if code := change.After.Outputs.ExitCode; code != nil && *code != "0" && change.After.Type == replay.TypePod {
			lane.Result = fmt.Sprintf("%s, exit %s", change.After.Phase, *code)
		}
	}
	if revision.JustDeleted {
		t.whole.leave(state.Now, "deleted while "+workflow.Phase.String())
		for _, lane := range t.nodes {
			lane.close(state.Now, Pending, Running)
		}
	}
}

func (l *Lane) enter(at time.Duration, status replay.Lifecycle) {
	l.close(at, Pending, Running)
	l.Result = status.Phase.String()
	text := strings.TrimSuffix(fmt.Sprintf("%s: %.200s", status.Phase, status.Message), ": ")
	switch phase := status.Phase; {
	case phase == history.Running:
		l.span(Running, at, never, text)
	case phase == history.Succeeded:
		l.instant(Succeeded, at, text)
	case phase.Unsuccessful():
		l.instant(Failed, at, text)
	case phase.Final():
		l.instant(Skipped, at, text)
	default:
		l.span(Pending, at, never, text)
	}
}

func (l *Lane) leave(at time.Duration, how string) {
	l.close(at, Pending, Running)
	l.instant(Deleted, at, how)
	l.Result = how
}

func (l *Lane) addPod(pod *replay.Pod, end time.Duration) {
	if last := cmp.Or(pod.Exited, pod.Ended); last != nil {
		end = last.Latest
	} else if pod.Gone {
		end = pod.Deleted.Latest
	}
	started, text := end, "pod running"
	if pod.Exited != nil {
		text = fmt.Sprintf("pod ran, and exited with %d (%s)", pod.ExitCode, pod.ExitReason)
	}
	if pod.Started != nil {
		started = min(pod.Started.Latest, end)
		l.span(PodRunning, started, end, text)
	}
	l.span(PodWaiting, pod.Created.Latest, started, "pod starting")
	if pod.Deleted != nil {
		l.instant(PodGone, pod.Deleted.Latest, "pod deleted")
	}
	if l.Result == "" {
		l.Result = "a pod with no node"
	}
}

// lanes lists the Workflow's own lane, then each node's below that of the node whose name it extends.
func (t tracks) lanes(state *replay.State, workflow *replay.Workflow) []*Lane {
	track := t.of(workflow.Name)
	for _, pod := range state.Pods {
		if pod.Workflow == workflow.Name && pod.Node != "" {
			track.node(pod.Node).addPod(pod, state.Now)
		}
	}
	owned := map[string][]string{}
	for _, name := range track.names {
		owner := track.owner(name)
		owned[owner] = append(owned[owner], name)
	}
	track.whole.Label = "workflow"
	lanes := []*Lane{&track.whole}
	var add func(owner string, depth int)
	add = func(owner string, depth int) {
		for _, name := range owned[owner] {
			lane := track.nodes[name]
			lane.Name, lane.Label, lane.Depth = workflow.Path(name), workflow.Path(name), depth
			if owner != "" {
				lane.Label, lane.Role = nameBelow(track.nodes[owner].Label, owner, name)
			}
			// A node without a name would own itself.
			if lanes = append(lanes, lane); name != "" {
				add(name, depth+1)
			}
		}
	}
	add("", 0)
	for _, lane := range lanes {
		lane.close(state.Now, Pending, Running)
	}
	return lanes
}

func (t *track) owner(name string) string {
	for i, char := range slices.Backward([]byte(name)) {
		if strings.IndexByte(".[(", char) >= 0 && t.nodes[name[:i]] != nil {
			return name[:i]
		}
	}
	return ""
}

var stepGroup = regexp.MustCompile(`^(\[\d+\])?\.`)

func nameBelow(ownerLabel, ownerName, name string) (label, role string) {
	node, owner := &replay.Node{}, &replay.Node{}
	node.Name, owner.Name = name, ownerName
	if _, isAttempt := node.AttemptOf(owner); isAttempt {
		role = "attempt"
	} else if node.IsHook() {
		role = "hook"
	}
	rest := strings.TrimPrefix(name, ownerName)
	if strings.HasPrefix(rest, "(") {
		return ownerLabel + rest, role
	}
	return stepGroup.ReplaceAllString(rest, ""), role
}
