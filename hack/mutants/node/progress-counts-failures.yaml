fault: Progress counts a pod that failed as done.
rule: NODE-15
scenarios: [nodes/nested-templates]
edits:
  - in: engine/internal/core/tree
    replace: node.Progress = "0/1"; node.Phase == api.Succeeded {
    with: node.Progress = "0/1"; node.Finished() {
