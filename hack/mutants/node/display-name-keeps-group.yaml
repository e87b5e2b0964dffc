fault: A step's display name still starts with its group, as in `[0].a`.
rule: NODE-04
edits:
  - in: engine/internal/core/tree
    replace: ok && rest[0] == '[' {
    with: ok && rest[0] == '(' {
