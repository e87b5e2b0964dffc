fault: A folder is deleted as if it were one object, so its files stay.
rule: ARTIFACTGC-05
scenarios: [artifact-gc/takes-only-its-outputs]
edits:
  - in: engine/internal/artifact/transfer
    replace: case archive.IsNone() &&
    with: case false && archive.IsNone() &&
