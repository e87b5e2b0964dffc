fault: The referenced WorkflowTemplate is read again on every pass.
rule: TEMPLATE-02
edits:
  - in: engine/internal/core
    replace: if len(stored) == 0 {
    with: if true {
