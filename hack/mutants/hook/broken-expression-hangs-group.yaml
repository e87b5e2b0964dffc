fault: A step group never ends if the expression of a step's hook cannot be evaluated.
rule: HOOK-17
scenarios: [hooks/steps-broken-exit-expression]
edits:
  - in: engine/internal/core/steps
    replace: f.Fail(group, hookErr, decision.HookError, decision.LeavesWork.If(leavesWork(f, plans)))
    with: return
