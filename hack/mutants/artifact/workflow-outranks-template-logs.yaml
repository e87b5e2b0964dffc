fault: The workflow's archiveLogs wins over the template's.
rule: ARTIFACT-25
scenarios: [artifacts/logs-of-each-attempt]
edits:
  - in: engine/internal/pods
    replace: 'cmp.Or(t.ArchiveLocation.ArchiveLogs, r.Spec.ArchiveLogs)'
    with: 'cmp.Or(r.Spec.ArchiveLogs, t.ArchiveLocation.ArchiveLogs)'
