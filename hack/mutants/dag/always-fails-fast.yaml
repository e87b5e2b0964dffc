fault: No task starts after a failure, even with `dag.failFast` set to false.
rule: DAG-09
scenarios: [dag/other-branch-after-failure]
edits:
  - in: engine/internal/core/dag
    replace: if node == nil && !task.Condition(d.outcomeOf) {
    with: |
      failed := false
      for _, n := range d.Tree.All() { failed = failed || n.BoundaryID == d.Boundary.ID && n.Phase == api.Failed }
      if node == nil && (failed || !task.Condition(d.outcomeOf)) {
