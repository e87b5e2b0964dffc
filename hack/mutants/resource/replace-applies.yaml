fault: "`replace` merges, and creates what is missing."
rule: RESOURCE-05
scenarios: [resources/replace]
edits:
  - in: engine/internal/task/resource
    replace: return replace(cluster, object, options)
    with: return apply(cluster, object, options)
