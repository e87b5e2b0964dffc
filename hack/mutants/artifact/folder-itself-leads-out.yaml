fault: An archive's entry for its own folder is taken for one outside it.
rule: ARTIFACT-34
scenarios: [artifacts/archive-of-current-folder]
edits:
  - in: engine/internal/artifact
    replace: 'case !isInside(name): return leadsOut(name)'
    with: 'case !isInside(name) || path.Clean(name) == ".": return leadsOut(name)'
