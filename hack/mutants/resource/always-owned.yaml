fault: Every object goes with its workflow.
rule: RESOURCE-10
scenarios: [resources/owned-object-goes-with-ttl]
edits:
  - in: engine/internal/pods
    replace: if t.Resource.SetOwnerReference {
    with: if true {
