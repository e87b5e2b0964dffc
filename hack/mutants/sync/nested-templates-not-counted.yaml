fault: A template's parallelism counts only pods, not children that are steps or DAG templates.
rule: SYNC-02
edits:
  - in: engine/internal/core
    replace: node.IsWork() || p.keepsPlace(node)
    with: node.Type == api.NodePod || p.keepsPlace(node)
