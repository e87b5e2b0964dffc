fault: A failure fails the DAG even though a successful task handled it.
rule: DAG-08
edits:
  - in: engine/internal/core/dag
    replace: if !phase.Completed() && effective[need].Unsuccessful() {
    with: if effective[need].Unsuccessful() {
