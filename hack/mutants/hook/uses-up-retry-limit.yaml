fault: Hooks count towards the retry limit of their subject.
rule: HOOK-07
edits:
  - in: engine/internal/core/retry
    replace: if len(s.Attempts) > limit {
    with: if len(s.Node.Children) > limit {
