fault: An entry of an archive may climb out of its folder.
rule: ARTIFACT-27
scenarios: [artifacts/archive-entry-leads-out]
edits:
  - in: engine/internal/artifact
    replace: 'case !isInside(name): return leadsOut(name)'
    with: 'case false: return leadsOut(name)'
