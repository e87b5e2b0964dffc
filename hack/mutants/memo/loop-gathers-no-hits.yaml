fault: A loop's lists leave out the items that were hits.
rule: MEMO-08
scenarios: [memoize/loop-of-hits-and-misses]
edits:
  - in: engine/internal/core/loops
    replace: node.Outcome() != api.Succeeded || node.Outputs == nil
    with: node.IsHit() || node.Outcome() != api.Succeeded || node.Outputs == nil
