fault: What follows a step does not wait for the step's exit hook.
rule: HOOK-14
edits:
  - in: engine/internal/core/hooks
    replace: return settled && done, cmp.Or(err, exitErr)
    with: return settled && (done || !s.isRoot), cmp.Or(err, exitErr)
