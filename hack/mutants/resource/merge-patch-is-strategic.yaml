fault: The strategy `merge` sends a strategic patch.
rule: RESOURCE-06
scenarios: [resources/patch-strategies]
edits:
  - in: engine/internal/task/resource
    replace: "\"merge\": types.MergePatchType"
    with: "\"merge\": types.StrategicMergePatchType"
