fault: Hooks count towards the retry limit of their subject.
rule: HOOK-07
edits:
  - in: engine/internal/core
    replace: if len(attempts) > limit {
    with: if len(inv.node.Children) > limit {
