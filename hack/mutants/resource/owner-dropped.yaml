fault: "`setOwnerReference` has no effect."
rule: RESOURCE-10
scenarios: [resources/owned-object-goes-with-ttl, resources/resubmitted-copy-owns-its-own]
edits:
  - in: engine/internal/pods
    replace: if t.Resource.SetOwnerReference {
    with: if false {
