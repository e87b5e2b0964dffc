fault: Two templates or steps may share a name.
rule: INVALID-02
edits:
  - in: engine/internal/validate
    replace: seen[n] = true
    with: ""
