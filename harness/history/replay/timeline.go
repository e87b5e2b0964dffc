package replay

import (
	"fmt"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

// Entry is a line of a timeline.
type Entry struct {
	At   time.Duration
	Text string
}

func (e Entry) String() string { return fmt.Sprintf("%7s  %s", Clock(e.At), e.Text) }

// Timeline tells the history in words, leaving out revisions that change no phase.
func Timeline(h *history.History) []Entry {
	var entries []Entry
	state := NewState(h.Header)
	for _, event := range h.Events {
		var texts []string
		switch update := state.Apply(event); {
		case update.Revision != nil:
			texts = tellRevision(update.Revision)
		case update.Pod != nil:
			texts = tellPod(state.PodPath(update.Pod.After), update.Pod)
		case update.Other != nil:
			texts = []string{tellObject(update.Other)}
		case event.Assertion != nil && len(event.Assertion.Failures) > 0:
			texts = []string{"> the assertion at " + event.Assertion.Place + " did not hold"}
		case event.Action != nil:
			texts = []string{"> " + event.Action.Text}
		case event.Mark != nil:
			texts = []string{fmt.Sprintf("> mark %q", event.Mark.Name)}
		case event.Fault != nil && event.Fault.Change == history.FaultFired && state.Faults[event.Fault.Name].often():
		case event.Fault != nil:
			texts = []string{"! " + event.Fault.String()}
		case event.Lag != nil && event.Lag.Delay >= history.Resolution:
			texts = []string{fmt.Sprintf("(%s lagged by %s)", event.Lag.Source, Seconds(event.Lag.Delay))}
		case event.Stored != nil:
			texts = []string{event.Stored.String()}
		case event.Request != nil && event.Request.Verb == history.StoreHTTP:
			texts = []string{"request " + event.Request.String()}
		case event.Retention != nil:
			texts = []string{"(" + event.Retention.String() + ")"}
		case event.Stop != nil && event.Stop.Cause != history.Played:
			firstLine, _, _ := strings.Cut(event.Stop.Detail, "\n")
			texts = []string{"> gave up: " + firstLine}
		}
		for _, text := range texts {
			entries = append(entries, Entry{event.At, text})
		}
	}
	return entries
}

func tellRevision(revision *Revision) []string {
	var texts []string
	workflow := revision.Workflow
	if revision.First && workflow.Labels[Prefix+"cron-workflow"] != "" {
		texts = append(texts, workflow.Title()+" is created")
	}
	for _, change := range revision.Nodes {
		path := workflow.Path(change.Node().Name)
		if change.After == nil {
			texts = append(texts, "node "+path+" removed")
		} else if change.Before == nil || change.Before.Phase != change.After.Phase {
			texts = append(texts, "node "+path+" "+tellPhase(change.After.Lifecycle))
		}
	}
	if workflow.Phase != revision.Before.Phase {
		texts = append(texts, workflow.Title()+" is "+tellPhase(workflow.Lifecycle))
	}
	if revision.JustDeleted {
		texts = append(texts, fmt.Sprintf("%s is DELETED while %s", workflow.Title(), workflow.Phase))
	}
	return texts
}

func tellPhase(status Lifecycle) string {
	if status.Message == "" || !status.Phase.Final() {
		return status.Phase.String()
	}
	return fmt.Sprintf("%s: %s", status.Phase, status.Message)
}

func tellPod(path string, change *PodChange) []string {
	var texts []string
	before, after := change.Before, change.After
	tell := func(was, is *history.Moment, text string) {
		if was == nil && is != nil {
			texts = append(texts, "pod  "+path+" "+text)
		}
	}
	tell(before.Created, after.Created, "created")
	tell(before.Started, after.Started, "started")
	tell(before.Exited, after.Exited, fmt.Sprintf("exited with %d (%s)", after.ExitCode, after.ExitReason))
	tell(before.Deleted, after.Deleted, "deleted")
	return texts
}

func tellObject(object *Object) string {
	change := "changed"
	if object.Gone {
		change = "deleted"
	} else if object.Revisions == 1 {
		change = "created"
	}
	return fmt.Sprintf("%s %s %s", object.Kind, object.Name, change)
}

// Clock shows a time of a history.
func Clock(at time.Duration) string { return "+" + Seconds(at) }

// Seconds shows a length of time to a tenth of a second.
func Seconds(d time.Duration) string { return fmt.Sprintf("%.1fs", d.Seconds()) }

// Summarise shows a list, or the start of a long one.
func Summarise(items []string) string {
	const most = 12
	if len(items) > most {
		return fmt.Sprintf("%s; and %d more", strings.Join(items[:most], "; "), len(items)-most)
	}
	return strings.Join(items, "; ")
}
