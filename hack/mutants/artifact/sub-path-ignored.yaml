fault: The whole folder is passed in place of its subPath.
rule: ARTIFACT-17
scenarios: [artifacts/sub-path-for-each-item]
edits:
  - in: engine/internal/core/artifacts
    replace: 'if err == nil && written.SubPath != "" && source.NamesContent() {'
    with: 'if false {'
