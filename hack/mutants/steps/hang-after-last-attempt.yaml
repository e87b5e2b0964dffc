fault: A step group goes on waiting for a step that has used up its retries.
rule: STEPS-02
edits:
  - in: engine/internal/core/steps
    replace: settled, hookErr = settled && done, cmp.Or(hookErr, err)
    with: |
      done = done && !(node.Type == api.NodeRetry && node.Phase.Unsuccessful())
      settled, hookErr = settled && done, cmp.Or(hookErr, err)
