fault: A step ends when its command does, as if its upload were a sidecar.
rule: ARTIFACT-13
scenarios: [artifacts/slow-upload]
edits:
  - in: engine/internal/pods
    replace: 's.Phase, s.Message = api.Running, ""'
    with: 'return'
