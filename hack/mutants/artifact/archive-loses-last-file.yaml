fault: The last entry of a folder is left out of its archive.
rule: ARTIFACT-04
scenarios: [artifacts/input-as-working-folder]
edits:
  - in: engine/internal/artifact
    replace: 'for _, name := range names { inner,'
    with: 'for _, name := range names[:max(len(names)-1, 0)] { inner,'
