fault: An artifact's path is checked only when its pod is built.
rule: ARTIFACT-38
scenarios: [artifacts/invalid-specs]
edits:
  - in: engine/internal/validate
    replace: 'return a.CheckPath()'
    with: 'return nil'
