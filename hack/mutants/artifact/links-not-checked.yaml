fault: A link in an archive may lead anywhere.
rule: ARTIFACT-27
scenarios: [artifacts/archive-link-leads-out]
edits:
  - in: engine/internal/artifact
    replace: 'if !staysInside(strings.TrimPrefix(l.name, root), l.target) {'
    with: 'if false {'
