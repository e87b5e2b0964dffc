fault: A TTL of 0 is taken for no TTL.
rule: TTL-02
edits:
  - in: engine/internal/core/cleanup
    replace: if seconds == nil {
    with: if seconds == nil || *seconds == 0 {
