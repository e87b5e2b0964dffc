fault: A template's parallelism counts only pods, not children that are steps or DAG templates.
rule: SYNC-02
edits:
  - in: engine/internal/core
    replace: finished(node) || !isWork(node)
    with: finished(node) || node.Type != api.NodePod
