package judge_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
)

const postponed = `{"status": {"phase": "Pending", "message": "postponed because too many workflows are already running"}}`

func TestWhatTheInstallationHeldBackHasNotHung(t *testing.T) {
	refused := func(message string) func(tape) {
		return func(h tape) {
			index := h.after("node $wf[0].a(0) Pending")
			h.reviseNode(index, "a(0)", fmt.Sprintf(`{"message": %q}`, message))
			h.Events = slices.DeleteFunc(h.Events[:index+1], func(e history.Event) bool { return e.Change != nil && e.Change.Kind == history.KindPod })
			h.giveUp(len(h.Events), history.Stalled)
		}
	}
	queued := func(patch string) func(tape) {
		return func(h tape) {
			index := 1 + slices.IndexFunc(h.Events, func(e history.Event) bool { return e.Change != nil })
			h.revise(index, patch)
			h.giveUp(index+1, history.Stalled)
		}
	}
	const forbidden = `pods "p" is forbidden: `
	checkRulings(t, exhaustLimit, map[string]ruling{
		"a full quota":       {refused(forbidden + "exceeded quota: team, requested: pods=1"), judge.Inconclusive, "Remedy: raise the quota"},
		"pod security":       {refused(forbidden + `violates PodSecurity "restricted:latest"`), judge.Inconclusive, "the cluster's rules"},
		"a limit range":      {refused(forbidden + "maximum memory usage per Container is 1Mi"), judge.Inconclusive, "the cluster's rules"},
		"a rate limit":       {refused("resource creation rate-limit reached"), judge.Inconclusive, "limit on creating pods"},
		"an ordered refusal": {refused(forbidden + "exceeded quota: wfconform, requested: pods=1"), judge.Failed, "[steps]"},
		"any other message":  {refused("still thinking"), judge.Failed, "[steps]"},
		"in the queue":       {queued(postponed), judge.Inconclusive, "limit on running workflows"},
		"merely Pending":     {queued(`{"status": {"phase": "Pending"}}`), judge.Failed, "[steps]"},
	})
}

func TestAWaitInTheQueueSpoilsNoPass(t *testing.T) {
	h := calm(t, exhaustLimit)
	h.revise(1+slices.IndexFunc(h.Events, func(e history.Event) bool { return e.Change != nil }), postponed)
	h.Expect(h.verdict().Outcome).To(gomega.Equal(judge.Passed))
	h.Expect(h.against("expect: {phase: Succeeded}").Outcome).To(gomega.Equal(judge.Inconclusive))
	h.Expect(h.against("features: [f]\nsettings: {parallelism: 1}\nexpect: {phase: Succeeded}").Outcome).To(gomega.Equal(judge.Failed), "the limit is the scenario's own")
}

func TestOnePassInTheQueueAfterARetryExcusesOnlyLateness(t *testing.T) {
	requeued := func(length time.Duration) tape {
		h := calm(t, exhaustLimit)
		index := h.after("node $wf[0].a(0) Pending")
		h.revise(index, postponed)
		h.revise(index+1, `{"status": {"phase": "Running", "message": null}}`)
		h.shift(index+1, length)
		return h
	}
	blamesThePhase := gomega.WithTransform(blamed, gomega.ContainElement("phase"))
	h := requeued(time.Second)
	h.Expect(h.against("expect: {phase: Succeeded}")).To(blamesThePhase)
	h.Expect(blamed(h.against("expect: {timing: [completed <= submitted + 1s]}"))).NotTo(gomega.ContainElement("timing/1"))
	h.Expect(requeued(10 * time.Second).against("expect: {phase: Succeeded}")).NotTo(blamesThePhase)
}

func TestOffloadedNodesAreNotMissing(t *testing.T) {
	h := calm(t, exhaustLimit)
	h.revise(h.end(), `{"status": {"nodes": null, "offloadNodeStatusVersion": "fnv:1"}}`)
	h.Expect(h.verdict()).To(gomega.And(
		gomega.HaveField("Outcome", judge.Inconclusive), gomega.HaveField("Reason", gomega.MatchRegexp("database.*Remedy")), gomega.HaveField("Findings", gomega.BeEmpty()),
	))
}

func TestAVolumeThatTheNodeLacksExplainsADeadline(t *testing.T) {
	for message, want := range map[string]judge.Outcome{`MountVolume.SetUp failed for volume "data"`: judge.Inconclusive, "": judge.Failed} {
		h := calm(t, exhaustLimit)
		h.addPod(h.end(), "late", "$wf.late")
		h.change(h.end(), history.KindPod, "late", fmt.Sprintf(
			`{"status": {"containerStatuses": [{"name": "main", "state": {"waiting": {"reason": "ContainerCreating", "message": %q}}}]}}`, message))
		h.change(h.end(), history.KindPod, "late", `{"status": {"phase": "Failed", "reason": "DeadlineExceeded"}}`)
		h.Expect(h.against("expect: {phase: Succeeded}").Outcome).To(gomega.Equal(want))
	}
}

func TestAClaimThatTheEngineShouldHaveMadeExplainsNothing(t *testing.T) {
	for prefix, want := range map[string]judge.Outcome{"other-": judge.Inconclusive, "": judge.Failed} {
		h := calm(t, exhaustLimit)
		h.addPod(h.end(), "late", "$wf.late")
		h.change(h.end(), history.KindPod, "late", fmt.Sprintf(
			`{"status": {"conditions": [{"type": "PodScheduled", "status": "False", "message": "persistentvolumeclaim \"%s-data\" not found"}]}}`,
			prefix+h.workflow().Name))
		h.Expect(h.against("expect: {phase: Succeeded}").Outcome).To(gomega.Equal(want))
	}
}

// pushOut puts the history's deletion, or else one at its end, down to a retention limit.
func (h tape) pushOut() {
	index := slices.IndexFunc(h.Events, func(e history.Event) bool {
		return e.Change != nil && e.Change.Kind == history.KindWorkflow && e.Change.Deleted
	})
	if index < 0 {
		index = h.end()
		h.insert(index, history.Event{Change: &history.Change{Kind: history.KindWorkflow, UID: h.workflow().UID, Deleted: true}})
	}
	h.insert(index, history.Event{Retention: &history.Retention{Workflow: h.workflow().Name, Phase: history.Failed, Others: 3}})
}

func TestRetentionExplainsOnlyWhatNeedsAFinishedWorkflow(t *testing.T) {
	h := calm(t, beforeTTL)
	h.Expect(blamed(h.verdict())).To(gomega.ConsistOf("keptUntil"))
	h.pushOut()
	h.Expect(h.verdict()).To(gomega.And(gomega.HaveField("Outcome", judge.Inconclusive), gomega.HaveField("Reason", gomega.ContainSubstring("retentionPolicy"))))
	h.Expect(h.against("expect: {deletedBy: completed + 60s}").Outcome).To(gomega.Equal(judge.Inconclusive), "it is not the TTL that deleted it")

	h = calm(t, exhaustLimit)
	h.pushOut()
	h.Expect(h.verdict().Outcome).To(gomega.Equal(judge.Passed))
	h.Expect(h.against("expect: {phase: Succeeded}").Outcome).To(gomega.Equal(judge.Failed))

	h.insert(h.end(), history.Event{Action: &history.Action{Verb: "submit", Workflow: "other"}})
	h.Expect(h.against("expect: {phase: Failed}").Outcome).To(gomega.Equal(judge.Passed), "a scenario may have more workflows than are kept")

	h = recorded(t, "v3.5.5", outlivesTTL)
	h.pushOut()
	h.Expect(blamed(h.verdict())).To(gomega.ContainElement("invariant/kept-while-unfinished"))
}
