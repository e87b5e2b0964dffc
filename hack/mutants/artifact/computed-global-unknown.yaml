fault: Validation refuses a global artifact whose name comes from a parameter.
rule: ARTIFACT-20
scenarios: [artifacts/global-named-by-parameter]
edits:
  - in: engine/internal/validate
    replace: 'c.anyGlobalArtifact = c.anyGlobalArtifact || isVariable(a.GlobalName)'
    with: 'c.anyGlobalArtifact = false'
