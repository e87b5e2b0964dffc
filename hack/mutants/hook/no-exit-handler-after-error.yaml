fault: The exit handler runs after a success and a failure, but not after an Error.
rule: HOOK-09
scenarios: [hooks/exit-handler-after-each-outcome]
edits:
  - in: engine/internal/core/hooks
    replace: |
      || s.isRoot && !settled {
    with: |
      || s.isRoot && (!settled || s.node.Phase == api.Error) {
