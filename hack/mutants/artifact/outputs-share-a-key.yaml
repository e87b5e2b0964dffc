fault: Two plain outputs with one file name get one key.
rule: ARTIFACT-35
scenarios: [artifacts/same-file-name]
edits:
  - in: engine/internal/pods
    replace: 'err == nil && saver.writesTo(item.Location)'
    with: 'false'
