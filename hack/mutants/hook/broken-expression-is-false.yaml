fault: An expression that cannot be evaluated counts as false, and the workflow succeeds.
rule: HOOK-17
scenarios: [hooks/broken-workflow-expression, hooks/steps-broken-exit-expression]
edits:
  - in: engine/internal/core/hooks
    replace: if err == nil || !s.isRoot && !s.node.Finished() {
    with: if err == nil || !due {
