fault: The completed label stays false on a workflow that ends without success.
rule: NODE-16
edits:
  - in: engine/internal/core
    replace: fmt.Sprint(phase.Finished())
    with: fmt.Sprint(phase == api.Succeeded)
