fault: A template's parallelism counts only pods, not children that are steps or DAG templates.
rule: SYNC-02
edits:
  - in: engine/core
    replace: if !isWork(node) || finished(node) {
    with: if node.Type != api.NodePod || finished(node) {
