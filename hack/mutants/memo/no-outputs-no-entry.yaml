fault: A pod that has no output parameters is not saved.
rule: MEMO-01
scenarios: [memoize/entry-outlives-its-workflow]
edits:
  - in: engine/internal/core/cache
    replace: if node.Memoization == nil {
    with: if node.Memoization == nil || node.Type == api.NodePod && len(node.Outputs.Parameters) == 0 {
