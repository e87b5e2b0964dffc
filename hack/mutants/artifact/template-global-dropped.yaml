fault: A template's output keeps the globalName of the artifact that it comes from.
rule: ARTIFACT-36
scenarios: [artifacts/global-of-nested-template]
edits:
  - in: engine/internal/core/artifacts
    replace: '= written.Name, written.GlobalName,'
    with: '= written.Name, source.GlobalName,'
