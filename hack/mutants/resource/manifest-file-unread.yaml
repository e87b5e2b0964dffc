fault: The manifest of an artifact is never read.
rule: RESOURCE-11
scenarios: [resources/manifest-from-artifact]
edits:
  - in: engine/internal/task/perform
    replace: if t.ManifestPath != "" {
    with: if false {
