fault: An input is optional only if the output that it comes from is.
rule: ARTIFACT-39
scenarios: [artifacts/optional-part-is-missing]
edits:
  - in: engine/internal/core/artifacts
    replace: 'written.Optional || source.Optional'
    with: 'source.Optional'
  - in: engine/internal/core/artifacts
    replace: 'input.Optional || argument.Optional'
    with: 'argument.Optional'
