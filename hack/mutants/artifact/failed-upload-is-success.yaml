fault: A step succeeds although its upload failed.
rule: ARTIFACT-12
scenarios: [artifacts/manual-retry-after-failed-upload]
edits:
  - in: engine/internal/pods
    replace: 'return api.Error, moverMessage(c)'
    with: 'continue'
