fault: When both forbid another attempt, the Retry node's message names the limit and not the policy.
rule: RETRY-13
scenarios: [retry/reason-for-giving-up]
edits:
  - in: engine/internal/core/retry
    replace: s.covers(s.last()); !covered {
    with: s.covers(s.last()); !covered && string(s.Strategy.Limit) != strconv.Itoa(len(s.Attempts)-1) {
