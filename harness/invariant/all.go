// Package invariant has the guarantees that hold on every revision of every scenario. The judge names a breach `invariant/NAME`.
//
// To add one, write its function in a file of its name and list it in [All]. Then give it a case
// that breaks it in harness/judge/invariant_test.go, and a row in docs/reference/verdicts.md.
package invariant

// All returns a fresh set, as some of them remember earlier revisions.
func All() []Invariant {
	return []Invariant{
		{Name: "well-formed", workflow: wellFormed},
		{Name: "kept-while-unfinished", workflow: keptWhileUnfinished},
		{Name: "phase-moves-forward", workflow: phaseMovesForward},
		{Name: "completion-is-final", node: completionIsFinal},
		{Name: "completion-leaves-nothing-running", workflow: completionLeavesNothingRunning},
		{Name: "nodes-persist", node: nodesPersist},
		{Name: "no-cycles", workflow: noCycles},
		{Name: "node-phase-moves-forward", node: nodePhaseMovesForward},
		{Name: "attempts-in-sequence", node: attemptsInSequence},
		{Name: "attempts-within-limit", node: attemptsWithinLimit},
		{Name: "retry-follows-last-attempt", node: retryFollowsLastAttempt},
		{Name: "one-live-pod", pod: oneLivePod()},
		nodesRunOnce(),
		{Name: "ends-when-idle", event: endsWhenIdle()},
		{Name: "success-is-earned", workflow: successIsEarned, node: nodeSuccessIsEarned},
		{Name: "failure-has-a-cause", workflow: failureHasACause, node: nodeFailureHasACause},
		{Name: "nothing-is-left-out", workflow: nothingIsLeftOut, node: noMemberIsLeftOut},
		skippedRunsNothing(),
		{Name: "dependencies-end-first", node: dependenciesEndFirst},
		{Name: "conditions-are-obeyed", node: conditionsAreObeyed},
		{Name: "exit-hooks-come-last", node: exitHooksComeLast},
		{Name: "within-parallelism", workflow: withinParallelism},
		{Name: "tags-are-resolved", pod: tagsAreResolved, node: outputsAreResolved},
		{Name: "no-panic", workflow: noPanic, node: noPanicInNode},

		{Name: "completion-is-atomic", Advisory: true, workflow: completionIsAtomic},
		{Name: "start-time-is-fixed", Advisory: true, workflow: startTimeIsFixed, node: nodeStartTimeIsFixed},
		{Name: "finish-times-are-set", Advisory: true, workflow: finishTimesAreSet},
		{Name: "children-exist", Advisory: true, node: childrenExist},
		{Name: "nodes-are-reachable", Advisory: true, workflow: nodesAreReachable},
		{Name: "progress-grows", Advisory: true, workflow: progressGrows},
		{Name: "templates-are-untouched", Advisory: true, workflow: templatesAreUntouched()},
		{Name: "node-ids", Advisory: true, node: nodeIDs},
		{Name: "node-flags", Advisory: true, node: nodeFlags},
		{Name: "pod-names", Advisory: true, pod: podNames},
		{Name: "inputs-are-resolved", Advisory: true, node: inputsAreResolved},
	}
}
