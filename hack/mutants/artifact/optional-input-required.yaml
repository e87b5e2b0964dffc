fault: An optional input that the store lacks fails its step.
rule: ARTIFACT-09
scenarios: [artifacts/optional-input]
edits:
  - in: engine/internal/artifact/transfer
    replace: 'if item.Optional && errors.Is(err, artifact.ErrNotFound) {'
    with: 'if false {'
