fault: A missing output is a problem even if it is optional.
rule: ARTIFACT-09
scenarios: [artifacts/optional-output]
edits:
  - in: engine/internal/artifact/transfer
    replace: '(!item.Optional || !errors.Is(err, artifact.ErrNotFound))'
    with: 'true'
