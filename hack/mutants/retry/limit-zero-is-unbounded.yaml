fault: A limit of 0 is taken for no limit.
rule: RETRY-02
edits:
  - in: engine/internal/core
    replace: if len(attempts) > limit {
    with: if limit > 0 && len(attempts) > limit {
