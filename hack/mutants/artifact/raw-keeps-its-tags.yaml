fault: Variables in raw data are not replaced.
rule: ARTIFACT-03
scenarios: [artifacts/raw-in-script]
edits:
  - in: engine/internal/core/artifacts
    replace: 'input, err := vars.SubstituteIn(scope, input)'
    with: 'raw := input.Raw; input, err := vars.SubstituteIn(scope, input); input.Raw = raw'
