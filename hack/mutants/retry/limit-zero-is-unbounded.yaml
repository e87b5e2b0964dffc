fault: A limit of 0 is taken for no limit.
rule: RETRY-02
edits:
  - in: engine/internal/core/retry
    replace: if len(s.Attempts) > limit {
    with: if limit > 0 && len(s.Attempts) > limit {
