fault: What follows a Retry node hangs under its last attempt, so after a hit it hangs nowhere.
rule: MEMO-09
scenarios: [memoize/task-after-retried-hit]
edits:
  - in: engine/internal/core/tree
    replace: if len(inner) == 0 {
    with: if len(inner) == 0 && node.Type != api.NodeRetry {
