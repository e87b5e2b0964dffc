fault: A template's parallelism counts only pods, not children that are steps or DAG templates.
rule: SYNC-02
edits:
  - in: engine/internal/core
    replace: node.Finished() || !node.IsWork()
    with: node.Finished() || node.Type != api.NodePod
