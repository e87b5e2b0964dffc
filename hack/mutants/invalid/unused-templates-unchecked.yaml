fault: Only templates that the entrypoint can reach are checked.
rule: INVALID-02
edits:
  - in: engine/internal/validate
    replace: for _, written := range spec.Templates {
    with: for _, written := range spec.Templates[:0] {
