fault: An expression in braces is passed over, so every failure is retried.
rule: RETRY-10
scenarios: [retry/expression-in-braces]
edits:
  - in: engine/internal/core/retry
    replace: if code == "" {
    with: if code == "" || strings.HasPrefix(code, "{{=") {
