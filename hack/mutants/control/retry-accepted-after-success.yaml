fault: A workflow that succeeded can be retried, though no node is selected.
rule: CONTROL-10
scenarios: [control/actions-refused-in-wrong-phase]
edits:
  - in: engine/internal/action
    replace: wf.Status.Phase == api.Succeeded && !options.restarts() {
    with: wf.Status.Phase == api.Succeeded && options.RestartSuccessful && !options.restarts() {
