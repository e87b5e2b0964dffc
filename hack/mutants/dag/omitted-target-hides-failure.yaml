fault: A target that did not run counts as a success, whatever came before it.
rule: DAG-08
edits:
  - in: engine/internal/core/dag
    replace: if !phase.Completed() && effective[need].Unsuccessful() {
    with: if phase == api.Skipped && effective[need].Unsuccessful() {
