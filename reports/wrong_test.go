package reports_test

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports"
)

// failure has a finding for each line, such as `phase: the workflow is Failed, not Succeeded`.
func failure(harm judge.Harm, tree string, findings ...string) reports.Scenario {
	s := reports.Scenario{Outcome: judge.Failed, Harm: harm, Tree: tree}
	for _, line := range findings {
		check, message, _ := strings.Cut(line, ": ")
		s.Findings = append(s.Findings, judge.Finding{Check: check, Message: message})
	}
	return s
}

func TestWhatWentWrong(t *testing.T) {
	const (
		succeeded = "phase: the workflow is Succeeded, not Failed"
		hangs     = "steps: waited for $wf to finish, but nothing changed for 82.8s: the engine hangs"
		aFailed   = "$wf DAG Succeeded\n  a Retry Failed\n    a(0) Pod Failed exit=1\n  b Pod Succeeded exit=0\n"
		madeUpFor = "$wf DAG Succeeded\n  a Retry Succeeded\n    a(0) Pod Failed exit=1\n    a(1) Pod Succeeded exit=0\n"
	)
	for _, test := range []struct {
		failure reports.Scenario
		want    string
	}{
		{failure(judge.FalseSuccess, aFailed, succeeded), "reported Succeeded though `a` failed"},
		{failure("", aFailed, succeeded), "reported Succeeded though `a` failed"},
		{failure(judge.FalseSuccess, madeUpFor, succeeded), "reported Succeeded though it should be Failed"},
		{failure(judge.FalseSuccess, aFailed, "workflows/copy/phase: workflow $copy is Succeeded, not Failed"), "reported `$copy` as Succeeded though it should be Failed"},
		{failure(judge.FalseSuccess, "", "invariant/success-is-earned: at +1.0s, the workflow is Succeeded although $wf.onExit is Failed"), "reported Succeeded though `onExit` failed"},
		{failure(judge.FalseSuccess, "", "tree: $wf is Succeeded, not Failed; [0] is Succeeded, not Failed; b is Succeeded, not Error"), "reported Succeeded though `b` should have failed"},
		{
			failure(judge.FalseSuccess, "", "invariant/completion-leaves-nothing-running: at +0.5s, the workflow ended as Succeeded while these nodes had not finished: $wf[0].a(0)", succeeded),
			"reported Succeeded before `a` had finished",
		},
		{failure(judge.Hang, "", hangs), "never ended"},
		{failure(judge.Hang, "", hangs+" (unfinished: $wf, $wf[0], $wf[0].a, $wf[0].a(0), $wf[0].b, $wf[0].c)"), "never ended, with `a` and 2 more unfinished"},
		{failure(judge.Hang, "", "crash: the controller exited"), "the controller exited"},
		{failure(judge.RanTwice, "", "tree: a is Pending, not Succeeded", "pods: the number of pods created is 3, not 2: $wf.b; $wf.a; $wf.a"), "ran `a` twice"},
		{failure(judge.RanTwice, "", "nodes/a: the number of pods created for a is 3, not 1"), "ran `a` 3 times, not once"},
		{failure(judge.LostWork, "", "tree: $wf.onExit is Failed, not Succeeded; onExit[1] is missing; notify is missing"), "ended without running `notify`"},
		{
			failure(judge.WrongOutcome, aFailed, "steps: waited for node a to be Running, but the workflow had ended as Failed at +3.2s",
				`phase: the workflow is Failed, not Succeeded (its message is "child 'x-1887335199' failed")`),
			"ended as Failed, not Succeeded, as `a` failed",
		},
		{failure(judge.WrongOutcome, "", `phase: the workflow is Error, not Succeeded (its message is "pod deleted")`), `ended as Error, not Succeeded, saying "pod deleted"`},
		{failure(judge.WrongOutcome, "", "tree: [0] is Running, not Failed; a exited with 11, not 12"), "`a` exited with 11, not 12"},
		{failure(judge.WrongOutcome, "", "at/later/holds/1: at `later` (+8.6s), `len(pods)\n  == 1` is false: its left side is 2"), "at `later`, gave 2, which breaks `len(pods) == 1`"},
		{failure(judge.Late, "", "steps: waited for podDeleted($wf), but the workflow had ended as Succeeded at +6.7s"), "ended as Succeeded, and `podDeleted($wf)` never came about"},
		{failure(judge.LostWork, "", "workflows: of a later version"), "of a later version"},
		{failure(judge.WrongOutcome, "", "assert: specs.go:12: "+strings.Repeat("é", 300)), strings.Repeat("é", 200) + "…"},
		{reports.Scenario{Outcome: judge.Passed, Findings: []judge.Finding{{Check: "message", Message: "differs", Advisory: true}}}, ""},
	} {
		gomega.NewWithT(t).Expect(test.failure.WhatWentWrong()).To(gomega.Equal(test.want))
	}
}

func TestAListedFailureThatPassesIsLuckUntilItPassesSteadily(t *testing.T) {
	passing := func(known *reports.KnownFailure, plays int) bool {
		s := reports.Scenario{Outcome: judge.Passed, KnownFailure: known}
		for range plays {
			s.Plays = append(s.Plays, reports.Play{Outcome: judge.Passed})
		}
		return s.PassedByLuck()
	}
	listed, race := &reports.KnownFailure{Reason: "No kill follows the grace period."}, &reports.KnownFailure{Reason: "That is a race, so most runs pass."}
	gomega.NewWithT(t).Expect([]bool{passing(nil, 1), passing(listed, 4), passing(listed, 5), passing(race, 50)}).To(gomega.Equal([]bool{false, true, false, true}))
}
