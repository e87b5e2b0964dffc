fault: Any failure to save an optional output is passed over.
rule: ARTIFACT-12
scenarios: [artifacts/failed-upload]
edits:
  - in: engine/internal/artifact/transfer
    replace: '(!item.Optional || !errors.Is(err, artifact.ErrNotFound))'
    with: '!item.Optional'
