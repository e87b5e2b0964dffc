fault: An exit hook does not run if it is given an output that its failed step never wrote.
rule: HOOK-13
edits:
  - in: engine/internal/core/hooks
    replace: withEmptyOutputs(hook, scope))
    with: scope)
