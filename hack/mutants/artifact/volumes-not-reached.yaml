fault: An artifact on a volume is treated like any other, so only main sees it.
rule: ARTIFACT-26
scenarios: [artifacts/on-volume, artifacts/container-set]
edits:
  - in: engine/internal/pods
    replace: 'return path.Join(mirrorDir, name)'
    with: 'return ""'
