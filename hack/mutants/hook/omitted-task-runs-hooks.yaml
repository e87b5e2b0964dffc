fault: The hooks of an Omitted task run.
rule: HOOK-18
scenarios: [hooks/omitted-task-runs-no-hook]
edits:
  - in: engine/internal/core/hooks
    replace: |
      return s.node.Phase == api.Omitted ||
    with: |
      return
