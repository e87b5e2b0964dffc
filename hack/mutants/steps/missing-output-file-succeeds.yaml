fault: A step that never writes a declared output file succeeds.
rule: STEPS-13
edits:
  - in: engine/internal/core
    replace: if problem != "" && state.Phase == api.Succeeded {
    with: if problem != "" && state.Phase == api.Pending {
