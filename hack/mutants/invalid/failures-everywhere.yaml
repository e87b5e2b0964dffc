fault: workflow.failures may be read outside an exit handler.
rule: INVALID-07
scenarios: [invalid/failures-outside-handler]
edits:
  - in: engine/internal/validate
    replace: |
      "priority": spec.Priority != nil,
    with: |
      "failures": true, "priority": spec.Priority != nil,
