fault: The owner is added only to a manifest that is written in the template.
rule: RESOURCE-12
scenarios: [resources/manifest-from-artifact-is-owned]
edits:
  - in: engine/internal/pods
    replace: if t.Resource.SetOwnerReference {
    with: if t.Resource.SetOwnerReference && work.ManifestPath == "" {
