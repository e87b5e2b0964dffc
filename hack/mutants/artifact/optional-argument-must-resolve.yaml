fault: An argument that names nothing is an error even if it is optional.
rule: ARTIFACT-21
scenarios: [artifacts/optional-from-skipped-task]
edits:
  - in: engine/internal/core/artifacts
    replace: '(!a.Optional || !errors.Is(err, errAbsent))'
    with: 'true'
