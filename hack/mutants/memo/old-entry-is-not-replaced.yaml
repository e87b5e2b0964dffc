fault: A key that has an entry is never saved again, even if that is too old.
rule: MEMO-04
scenarios: [memoize/max-age]
edits:
  - in: engine/internal/core/cache
    replace: if c.speaksFor(entry, node) {
    with: if entry != nil {
