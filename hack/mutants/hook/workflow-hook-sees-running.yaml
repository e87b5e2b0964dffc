fault: In a hook of the workflow, workflow.status is the Workflow's own phase, so a hook on the outcome never fires.
rule: HOOK-04
scenarios: [hooks/workflow-hooks-outlast-root]
edits:
  - in: engine/internal/core/hooks
    replace: s.runHook(c, s.hooks[name], scope)
    with: |
      s.runHook(c, s.hooks[name], scope.With(vars.Values{"workflow.status": "Running"}))
