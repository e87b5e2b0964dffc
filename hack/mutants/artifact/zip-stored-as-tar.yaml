fault: The zip strategy is ignored.
rule: ARTIFACT-05
scenarios: [artifacts/archive-strategies, artifacts/unpack-inputs]
edits:
  - in: engine/internal/artifact
    replace: 'return a != nil && a.Zip != nil && a.Tar == nil && a.None == nil'
    with: 'return false'
