fault: Outputs go to the default folder, whatever the archiveLocation's key.
rule: ARTIFACT-24
scenarios: [artifacts/archive-location]
edits:
  - in: engine/internal/pods
    replace: 'own := t.ArchiveLocation; own.NamesContent()'
    with: 'own := t.ArchiveLocation; false'
