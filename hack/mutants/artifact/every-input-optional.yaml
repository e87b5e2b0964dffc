fault: A step runs although the store lacks its input.
rule: ARTIFACT-11
scenarios: [artifacts/missing-input]
edits:
  - in: engine/internal/artifact/transfer
    replace: 'if item.Optional && errors.Is(err, artifact.ErrNotFound) {'
    with: 'if errors.Is(err, artifact.ErrNotFound) {'
