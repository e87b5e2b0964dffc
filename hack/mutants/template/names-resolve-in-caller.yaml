fault: A name inside a referenced template means the workflow's own template, if there is one of that name.
rule: TEMPLATE-03
edits:
  - in: engine/internal/library
    replace: if kind == "local" {
    with: if kind == "local" || l.local[name] != nil {
