fault: The key stays on the Retry node, so the attempt that succeeds saves nothing.
rule: MEMO-07
scenarios: [memoize/retried-step, memoize/retried-by-the-workflow]
edits:
  - in: engine/internal/core
    replace: inv.memoize(inv.Parents()[0].Memoization)
    with: inv.memoize(nil)
