fault: A strategy with no limit gives up after three retries.
rule: RETRY-03
scenarios: [retry/no-limit]
edits:
  - in: engine/internal/core/retry
    replace: if s.Strategy.Limit != "" { limit, err
    with: if s.Strategy.Limit = cmp.Or(s.Strategy.Limit, "3"); true { limit, err
