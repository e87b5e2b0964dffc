fault: An expression in braces is passed over, so every failure is retried.
rule: RETRY-10
scenarios: [retry/expression-in-braces]
edits:
  - in: engine/internal/core
    replace: if expression == "" { return nil, nil }
    with: if expression == "" || strings.HasPrefix(expression, "{{=") { return nil, nil }
