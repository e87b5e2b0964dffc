fault: A failure condition counts only if all its terms hold.
rule: RESOURCE-09
scenarios: [resources/failure-outranks-success]
edits:
  - in: engine/internal/task/resource
    replace: if term.Matches(paths(encoded)) { return false, fmt
    with: if labels.NewSelector().Add(c.failure...).Matches(paths(encoded)) { return false, fmt
