fault: The defaults for containers are merged into an HTTP template.
rule: HTTP-12
scenarios: [http/template-defaults]
edits:
  - in: engine/internal/library
    replace: if written.Container == nil {
    with: if written.Container == nil && written.HTTP == nil {
