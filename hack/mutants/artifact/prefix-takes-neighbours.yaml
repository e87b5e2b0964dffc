fault: A folder is listed without its closing slash, so it gets the objects of one that starts alike.
rule: ARTIFACT-06
scenarios: [artifacts/s3-locations]
edits:
  - in: engine/internal/artifact
    replace: 'return l.WithKey(path.Clean(key) + "/")'
    with: 'return l.WithKey(key)'
