fault: Only the first attempt gets the artifact arguments.
rule: ARTIFACT-15
scenarios: [artifacts/retried-step, artifacts/retried-template]
edits:
  - in: engine/internal/core/retry
    replace: 'c.Step.Arguments.Artifacts = node.Inputs.Artifacts'
    with: 'if len(earlier) == 0 { c.Step.Arguments.Artifacts = node.Inputs.Artifacts }'
