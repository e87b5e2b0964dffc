package judge_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// scripted makes a history whose events lie a millisecond apart, from lines in the order in which they were seen:
//
//	VERSION wf NODE=PHASE[>CHILD]...   VERSION pod NODE created|exited   act   mark
func scripted(script string) *history.History {
	type object = map[string]any
	h := &history.History{Header: history.Header{Reaction: time.Second, Scale: 1}}
	add := func(event history.Event) {
		event.At = time.Duration(len(h.Events)) * time.Millisecond
		h.Events = append(h.Events, event)
	}
	add(history.Event{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: "w"}})
	var acted time.Duration
	for line := range strings.SplitSeq(script, ";") {
		words := strings.Fields(line)
		metadata := object{"resourceVersion": words[0], "name": "w"}
		switch now := time.Duration(len(h.Events)) * time.Millisecond; {
		case words[0] == "act":
			acted = now
			add(history.Event{Action: &history.Action{Verb: "resume"}})
		case words[0] == "mark":
			add(history.Event{Mark: &history.Mark{Name: "step", Moment: history.Moment{Earliest: acted - history.Resolution, Latest: now}}})
		case words[1] == "pod":
			metadata["labels"], metadata["annotations"] = object{"workflows.argoproj.io/workflow": "w"}, object{"workflows.argoproj.io/node-name": "w." + words[2]}
			patch := object{"metadata": metadata}
			if words[3] == "exited" {
				patch["status"] = object{"phase": "Failed", "containerStatuses": []any{object{"name": "main", "state": object{"terminated": object{}}}}}
			}
			add(history.Event{Change: &history.Change{Kind: history.KindPod, UID: words[2], Patch: patch}})
		default:
			nodes := object{}
			for _, word := range words[2:] {
				name, rest, _ := strings.Cut(word, "=")
				phase, child, _ := strings.Cut(rest, ">")
				nodes[name] = object{"id": name, "name": "w." + name, "phase": phase, "children": []any{child}}
			}
			add(history.Event{Change: &history.Change{Kind: history.KindWorkflow, UID: "w", Patch: object{"metadata": metadata, "status": object{"nodes": nodes}}}})
		}
	}
	add(history.Event{Stop: &history.Stop{Cause: history.Played}})
	return h
}

// outcomeOf goes by the expectations alone, as a script breaks invariants.
func outcomeOf(t *testing.T, expect, script string) judge.Outcome {
	const file = "{apiVersion: wfconform/v1, kind: Scenario, title: t, steps: [{resume: {as: step}}], expect: {%s}}\n---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow}"
	s, err := scenario.Parse("s", "s", fmt.Appendf(nil, file, expect))
	if err != nil {
		t.Fatal(err)
	}
	switch findings := judge.Expectations(s.Expect.Expected, scripted(script)); {
	case len(findings) == 0:
		return judge.Passed
	case findings[0].Blames():
		return judge.Failed
	}
	return judge.Inconclusive
}

func TestOrderWithinASecond(t *testing.T) {
	const (
		parallel    = "1 wf; 2 pod a created; 3 pod b created; 4 wf a=Running b=Running; 5 pod a exited; 6 wf a=Failed"
		writesFirst = "1 wf; 2 wf a=Running; 3 pod a created; 4 pod a exited; 5 wf a=Failed>b b=Pending; 6 pod b created"
		actsFirst   = "1 wf; 2 pod a created; 3 wf a=Running; 4 pod a exited; 5 pod b created; 6 wf a=Failed>b b=Pending"
	)
	// Each has the outcomes of `FIRST < SECOND`, and of the reverse.
	for name, test := range map[string]struct {
		script, first, second string
		outcome, reverse      judge.Outcome
	}{
		"parallel tasks":              {parallel, "created(b)", "finished(a)", judge.Passed, judge.Failed},
		"an engine that writes first": {writesFirst, "finished(a)", "created(b)", judge.Passed, judge.Failed},
		"an engine that acts first":   {actsFirst, "finished(a)", "created(b)", judge.Passed, judge.Failed},
		"a node and its own pod":      {actsFirst, "began(b)", "created(b)", judge.Passed, judge.Failed},
		"a pod's watch that is behind": {
			"1 wf; 2 pod a created; 3 wf a=Running; 5 wf b=Pending; 4 pod a exited", "exited(a)", "began(b)", judge.Passed, judge.Failed,
		},
		"a pod made before the exit, in one write": {
			"1 wf; 2 pod a created; 3 wf a=Running; 4 pod b created; 5 pod a exited; 6 wf a=Failed b=Pending", "created(b)", "finished(a)", judge.Passed, judge.Failed,
		},
		"a pod made while the write may have been due": {
			"1 wf; 2 pod a created; 3 wf a=Running b=Pending; 4 pod a exited; 5 pod b created; 6 wf a=Failed", "finished(a)", "created(b)", judge.Inconclusive, judge.Inconclusive,
		},
		"two stores":                  {"901 wf; 2 pod a created; 3 pod a exited; 902 wf b=Pending", "exited(a)", "began(b)", judge.Inconclusive, judge.Inconclusive},
		"two stores, the other way":   {"1 wf; 902 pod a created; 903 pod a exited; 2 wf b=Pending", "exited(a)", "began(b)", judge.Inconclusive, judge.Inconclusive},
		"versions that are no number": {"x wf; 2 pod a created; 3 pod a exited; y wf b=Pending", "exited(a)", "began(b)", judge.Inconclusive, judge.Inconclusive},
		"an end and a start together": {writesFirst, "finished(a)", "began(b)", judge.Passed, judge.Failed},
		"parent and child together":   {"1 wf a=Skipped>b b=Pending", "began(a)", "began(b)", judge.Passed, judge.Failed},
		"whole and part together":     {"1 wf a=Failed a.b=Failed", "finished(a.b)", "finished(a)", judge.Passed, judge.Failed},
		"strangers together":          {parallel, "began(a)", "began(b)", judge.Inconclusive, judge.Inconclusive},
		"a pod's life together":       {parallel, "exited(a)", "ended(a)", judge.Passed, judge.Failed},
		"before a step":               {"1 wf a=Running; act; mark", "began(a)", "step", judge.Passed, judge.Failed},
		"after a step":                {"1 wf; act; mark; 2 wf a=Running", "step", "began(a)", judge.Passed, judge.Inconclusive},
	} {
		t.Run(name, func(t *testing.T) {
			order := func(first, second string) judge.Outcome {
				return outcomeOf(t, "order: ["+strconv.Quote(first+" < "+second)+"]", test.script)
			}
			gomega.NewWithT(t).Expect([]judge.Outcome{order(test.first, test.second), order(test.second, test.first)}).To(gomega.HaveExactElements(test.outcome, test.reverse))
		})
	}

	g := gomega.NewWithT(t)
	g.Expect(outcomeOf(t, "timing: ['created(b) >= finished(a)']", parallel)).To(gomega.Equal(judge.Failed))
	g.Expect(outcomeOf(t, "timing: ['created(b) >= finished(a)']", actsFirst)).To(gomega.Equal(judge.Passed))
	g.Expect(outcomeOf(t, "timing: ['began(b) >= began(a)']", parallel)).To(gomega.Equal(judge.Passed))
}

func TestATimeBeyondTheHistoryIsNoPass(t *testing.T) {
	for _, expect := range []string{"keptUntil: submitted + 1h", "deletedBy: submitted + 1h"} {
		gomega.NewWithT(t).Expect(outcomeOf(t, expect, "1 wf")).To(gomega.Equal(judge.Inconclusive), expect)
	}
}

func TestANodeHasThePodsOfItsParts(t *testing.T) {
	const script = `1 wf retried=Failed skipped=Skipped; 2 pod retried(0) exited; 3 pod retried(1) exited; 4 pod retried.onExit created; 5 pod retried-not created;
		6 pod loop(0:x.y) created; 7 pod loop(1:z)(0) created; 8 pod loop(1:z).hooks.h created;
		9 pod inner[0].skipped created; 10 pod inner[0].skipped.onExit created`
	g := gomega.NewWithT(t)
	for address, pods := range map[string]int{"retried": 2, "retried(0)": 1, "loop": 2, "loop(1:z)": 1, "inner": 2, "inner[0]": 2, "skipped": 0, "$wf": 9, "x": 0} {
		g.Expect(outcomeOf(t, fmt.Sprintf("nodes: {%q: {pods: %d}}", address, pods), script)).To(gomega.Equal(judge.Passed), address)
	}
	for _, claim := range []string{`all(pods("retried"), .status.phase == "Succeeded")`, `!podExists("retried")`, `pod("retried") == nil`, `!podExists("loop")`} {
		g.Expect(outcomeOf(t, "holds: ['"+claim+"']", script)).To(gomega.Equal(judge.Failed), claim)
	}
	g.Expect(outcomeOf(t, "order: ['exited(retried(0)) < created(retried)']", script)).To(gomega.Equal(judge.Passed))
	g.Expect(outcomeOf(t, "order: ['submitted < created(loop)']", script)).To(gomega.Equal(judge.Failed))
}

func TestAContainerHasThePodOfItsSet(t *testing.T) {
	h := calm(t, stepHooks)
	h.revise(h.end(), `{"status": {"nodes": {"c": {"id": "c", "name": "$wf[1].b.member", "type": "Container"}}}}`)
	h.Expect(blamed(h.against("expect: {nodes: {b.member: {pods: 0}}}"))).To(gomega.ContainElement("nodes/b.member"))
	h.Expect(blamed(h.against("expect: {nodes: {b.member: {pods: 1}}}"))).NotTo(gomega.ContainElement("nodes/b.member"))
}
