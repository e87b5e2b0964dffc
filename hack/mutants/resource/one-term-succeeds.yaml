fault: Only one term of a success condition is heeded.
rule: RESOURCE-08
scenarios: [resources/success-needs-every-term]
edits:
  - in: engine/internal/task/resource
    replace: range c.success {
    with: "range c.success[max(len(c.success)-1, 0):] {"
