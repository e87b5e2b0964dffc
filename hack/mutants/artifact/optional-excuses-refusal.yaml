fault: Any failure to fetch an optional input is passed over.
rule: ARTIFACT-11
scenarios: [artifacts/refused-optional-input]
edits:
  - in: engine/internal/artifact/transfer
    replace: 'if item.Optional && errors.Is(err, artifact.ErrNotFound) {'
    with: 'if item.Optional {'
