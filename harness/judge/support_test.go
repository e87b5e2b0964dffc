package judge_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// The scenarios that have recorded histories.
const (
	workflowHooks = "hooks/retry-with-workflow-hooks"
	stepHooks     = "hooks/retry-with-steps-hook"
	outlivesTTL   = "ttl/retry-outlives-first-ttl"
	beforeTTL     = "ttl/retry-finishes-before-first-ttl"
	maxDuration   = "deadlines/max-duration-cuts-second-attempt"
	backoff       = "retry/backoff-grows-by-factor"
	byExitCode    = "retry/expression-by-exit-code"
	oomKill       = "retry/expression-oom-kill"
	exhaustLimit  = "retry/steps-exhaust-limit"
)

// tape is a recorded history that a test may edit.
type tape struct {
	gomega.Gomega
	*history.History
}

func recorded(t *testing.T, version, id string) tape {
	g := gomega.NewWithT(t)
	h, err := history.ReadFile(fmt.Sprintf("testdata/argo-%s/%s.jsonl", version, id))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return tape{g, h}
}

// calm is a history of v4.1.2 without the lag that the harness measured.
func calm(t *testing.T, id string) tape {
	h := recorded(t, "v4.1.2", id)
	h.Events = slices.DeleteFunc(h.Events, func(event history.Event) bool { return event.Lag != nil })
	return h
}

func (h tape) parse(data []byte) *scenario.Scenario {
	s, err := scenario.Parse(h.Scenario, h.Scenario, data)
	h.Expect(err).NotTo(gomega.HaveOccurred())
	return s
}

func (h tape) builtIn() *scenario.Scenario {
	data, err := fs.ReadFile(fixtures.FS(), h.Scenario+".yaml")
	h.Expect(err).NotTo(gomega.HaveOccurred())
	return h.parse(data)
}

func (h tape) verdict() judge.Verdict { return judge.Judge(h.builtIn(), h.History, judge.Options{}) }

// against judges by a scenario of the given fields, which may use the history's marks.
func (h tape) against(fields string) judge.Verdict {
	var steps []string
	for mark := range replay.Final(h.History).Marks {
		steps = append(steps, "{await: {phase: Failed, as: "+mark+"}}")
	}
	const file = "apiVersion: wfconform/v1\nkind: Scenario\ntitle: t\nsteps: [%s]\n%s\n---\n%s\n---\n%[3]s\nmetadata: {name: other}"
	s := h.parse(fmt.Appendf(nil, file, strings.Join(steps, ", "), fields, "apiVersion: argoproj.io/v1alpha1\nkind: Workflow"))
	return judge.Judge(s, h.History, judge.Options{})
}

// blamed lists the checks that count against the engine.
func blamed(verdict judge.Verdict) []string {
	var checks []string
	for _, finding := range verdict.Findings {
		if finding.Blames() {
			checks = append(checks, finding.Check)
		}
	}
	return checks
}

// after is the index that follows the first event whose line of the timeline starts with text.
func (h tape) after(text string) int {
	for _, entry := range replay.Timeline(h.History) {
		if strings.HasPrefix(entry.Text, text) {
			return 1 + slices.IndexFunc(h.Events, func(event history.Event) bool { return event.At == entry.At })
		}
	}
	h.Expect(replay.Timeline(h.History)).To(gomega.ContainElement(gomega.HaveField("Text", gomega.HavePrefix(text))))
	return 0
}

// end is the index of the Stop.
func (h tape) end() int { return len(h.Events) - 1 }

func (h tape) insert(index int, event history.Event) {
	event.At = h.Events[index-1].At
	h.Events = slices.Insert(h.Events, index, event)
}

func (h tape) change(index int, kind, uid, patch string) {
	change := &history.Change{Kind: kind, UID: uid}
	h.Expect(json.Unmarshal([]byte(strings.ReplaceAll(patch, "$wf", h.workflow().Name)), &change.Patch)).To(gomega.Succeed())
	h.insert(index, history.Event{Change: change})
}

func (h tape) workflow() *replay.Workflow {
	return replay.Final(h.History).Workflow(history.MainWorkflow)
}

func (h tape) key(address string) string {
	return replay.Final(h.History).Node(history.MainWorkflow, address).Key
}

// revise inserts a revision of the Workflow. In the patch, $wf stands for its name.
func (h tape) revise(index int, patch string) {
	h.change(index, history.KindWorkflow, h.workflow().UID, patch)
}

func (h tape) reviseNode(index int, address, patch string) {
	h.revise(index, fmt.Sprintf(`{"status": {"nodes": {%q: %s}}}`, h.key(address), patch))
}

// addPod inserts a Pending pod for a node.
func (h tape) addPod(index int, name, node string) {
	h.change(index, history.KindPod, name, fmt.Sprintf(`{"status": {"phase": "Pending"}, "metadata": {"name": %q,
		"labels": {"workflows.argoproj.io/workflow": "$wf"}, "annotations": {"workflows.argoproj.io/node-name": %q}}}`, name, node))
}

// shift moves the events from an index on, but not the timestamps in them.
func (h tape) shift(index int, by time.Duration) {
	for i := index; i < len(h.Events); i++ {
		h.Events[i].At += by
	}
}

// lag inserts lag that ends with the event before an index.
func (h tape) lag(index int, source history.LagSource, delay time.Duration) {
	h.insert(index, history.Event{Lag: &history.Lag{Source: source, Delay: delay}})
}

// giveUp ends the play at an index, after a wait of 30s.
func (h tape) giveUp(index int, cause history.StopCause) {
	since := h.Events[index-1].At
	h.Events = append(h.Events[:index], history.Event{At: since + 30*time.Second, Stop: &history.Stop{Cause: cause, Detail: "it never came", Since: since}})
}
