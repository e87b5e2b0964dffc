fault: Stop, terminate and suspend are refused for a workflow that failed, but not for one that succeeded.
rule: CONTROL-04
scenarios: [control/actions-refused-in-wrong-phase]
edits:
  - in: engine/internal/action
    replace: if wf.Status.Phase.Finished() { return nil, fmt.Errorf("cannot set
    with: if wf.Status.Phase.Unsuccessful() { return nil, fmt.Errorf("cannot set
