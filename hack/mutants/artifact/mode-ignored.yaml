fault: An input's mode is not set.
rule: ARTIFACT-08
scenarios: [artifacts/mode]
edits:
  - in: engine/internal/artifact/transfer
    replace: 'if err == nil && item.Mode != nil {'
    with: 'if err != nil && item.Mode != nil {'
