fault: A repository's archiveLogs has no effect.
rule: ARTIFACT-25
scenarios: [artifacts/logs-by-repository]
edits:
  - in: engine/internal/pods
    replace: 'return insists != nil && *insists ||'
    with: 'return insists != nil && false ||'
