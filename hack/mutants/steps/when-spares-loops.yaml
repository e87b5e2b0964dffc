fault: The `when` of a looped step is not looked at, so every item runs.
rule: STEPS-04
scenarios: [steps/when]
edits:
  - in: engine/internal/core/frame
    replace: if !holds {
    with: if !holds && !in.Written.Loops() {
