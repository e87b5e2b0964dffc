fault: A template's own strategy replaces that of templateDefaults whole.
rule: RETRY-26
scenarios: [retry/defaults-merge-by-field]
edits:
  - in: engine/internal/library
    replace: defaults.Steps = nil
    with: defaults.Steps = nil; if written.RetryStrategy != nil { defaults.RetryStrategy = nil }
