package judge_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/harness/history"
)

// sketchTemplates follow the main template of each sketch.
const sketchTemplates = `{name: work, container: {args: ['{{inputs.parameters.x}}', '{{= tasks["a"].status }}', '{{pod.name}}', '{{.Title}}']}},
	{name: server, daemon: true, container: {}}, {name: pause, suspend: {}}, {name: nap, suspend: {duration: "2"}},
	{name: patient, retryStrategy: {backoff: {duration: 1h}}, container: {}}, {name: eager, retryStrategy: {backoff: {duration: "1"}}, container: {}},
	{name: tally, container: {args: ['{{retries}}']}},
	{name: pair, steps: [[{name: x, template: work}, {name: z, template: work}]]}`

// sketch makes the history of a Workflow named w from the fields of its main template and its spec, and from a story.
// The story's events are parted by `;`, and the nodes of one revision by `&`:
//
//	w.a Pod Failed {message: m}   a node with its type, its phase and other fields
//	pod w.a Running {args: [x]}   the pod of a node, with the fields of its container; `pod2` is its second pod
//	status {phase: Failed}        the Workflow's status
//	do retry, lag 9s, fault f     what the harness does or sees
//	stop 30s                      the end, after so long
func sketch(t *testing.T, main, spec, story string) *history.History {
	s := &sketcher{Gomega: gomega.NewWithT(t), h: &history.History{Header: history.Header{Reaction: time.Second}}}
	s.add(history.Event{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: "w"}})
	s.change(history.KindWorkflow, "w", fmt.Sprintf(`{metadata: {name: w}, status: {phase: Running},
		spec: {entrypoint: main, templates: [{name: main, %s}, %s], %s}}`, main, sketchTemplates, spec))
	for event := range strings.SplitSeq(story, ";") {
		s.tell(strings.TrimSpace(event))
	}
	return s.h
}

type sketcher struct {
	gomega.Gomega
	h   *history.History
	now time.Duration
}

func (s *sketcher) add(event history.Event) {
	s.now += time.Millisecond
	event.At = s.now
	s.h.Events = append(s.h.Events, event)
}

func (s *sketcher) change(kind, uid, patch string) {
	change := &history.Change{Kind: kind, UID: uid}
	s.Expect(yaml.Unmarshal([]byte(strings.ReplaceAll(patch, "\t", " ")), &change.Patch)).To(gomega.Succeed(), patch)
	s.add(history.Event{Change: change})
}

func (s *sketcher) pass(text string) time.Duration {
	duration, err := time.ParseDuration(text)
	s.Expect(err).NotTo(gomega.HaveOccurred())
	s.now += duration
	return duration
}

// threeWords also returns the fields that follow in braces.
func threeWords(text string) (first, second, third, fields string) {
	words := strings.SplitN(strings.TrimSpace(text)+" ", " ", 4)
	return words[0], words[1], words[2], strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(words[3]), "{"), "}")
}

func (s *sketcher) tell(event string) {
	switch verb, rest, _ := strings.Cut(event, " "); verb {
	case "status":
		s.change(history.KindWorkflow, "w", "{status: "+rest+"}")
	case "do":
		s.add(history.Event{Action: &history.Action{Verb: rest, Workflow: history.MainWorkflow}})
	case "fault":
		s.add(history.Event{Fault: &history.Fault{Name: rest, Change: history.FaultArmed}})
	case "lag":
		s.add(history.Event{Lag: &history.Lag{Source: history.LagCPU, Delay: s.pass(rest)}})
	case "stop":
		s.pass(rest)
		s.add(history.Event{Stop: &history.Stop{Cause: history.Played}})
	case "pod", "pod2":
		s.pod(threeWords(event))
	default:
		var nodes []string
		for node := range strings.SplitSeq(event, " & ") {
			name, kind, phase, fields := threeWords(node)
			nodes = append(nodes, fmt.Sprintf("%q: {id: %[1]q, name: %[1]q, type: %s, phase: %s, %s}", name, kind, phase, fields))
		}
		s.change(history.KindWorkflow, "w", "{status: {nodes: {"+strings.Join(nodes, ", ")+"}}}")
	}
}

func (s *sketcher) pod(which, node, phase, fields string) {
	state := "running: {}"
	if history.Phase(phase).Final() {
		state = `terminated: {startedAt: "2020-01-01T00:00:00Z"}`
	} else if phase == "Lost" {
		s.add(history.Event{Change: &history.Change{Kind: history.KindPod, UID: which + node, Deleted: true}})
		return
	}
	s.change(history.KindPod, which+node, fmt.Sprintf(`{spec: {containers: [{name: main, %s}]},
		metadata: {labels: {workflows.argoproj.io/workflow: w}, annotations: {workflows.argoproj.io/node-name: %q}},
		status: {phase: %s, containerStatuses: [{name: main, state: {%s}}]}}`, fields, node, phase, state))
}
