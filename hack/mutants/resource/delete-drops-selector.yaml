fault: A deletion by selector takes every object of the kind.
rule: RESOURCE-07
scenarios: [resources/delete-by-selector]
edits:
  - in: engine/internal/task/resource
    replace: cluster.List(target, j.flags.Selector)
    with: cluster.List(target, "")
