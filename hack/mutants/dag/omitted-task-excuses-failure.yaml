fault: The continueOn of a task that did not run excuses the failure before it.
rule: DAG-16
scenarios: [dag/continue-on-of-omitted-task]
edits:
  - in: engine/internal/core/dag
    replace: |
      phase := effective[target] if !phase.Unsuccessful() {
    with: |
      phase := effective[target]; if !phase.Unsuccessful() || target.ContinueOn.Tolerates(phase) {
