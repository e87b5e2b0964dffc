fault: An archive's one outermost entry is put inside the path, and not at it.
rule: ARTIFACT-04
scenarios: [artifacts/between-steps, artifacts/folder, artifacts/unpack-inputs]
edits:
  - in: engine/internal/artifact
    replace: 'if len(outermost) == 1 &&'
    with: 'if len(outermost) < 0 &&'
