fault: A failed transfer counts as a failure of the command.
rule: ARTIFACT-16
scenarios: [artifacts/retry-after-failed-upload, artifacts/retry-after-failed-download]
edits:
  - in: engine/internal/pods
    replace: 'return api.Error, moverMessage(c)'
    with: 'return api.Failed, moverMessage(c)'
