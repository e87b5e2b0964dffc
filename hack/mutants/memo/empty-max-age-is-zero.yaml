fault: An empty maxAge counts as 0, so nothing is ever a hit.
rule: MEMO-04
scenarios: [memoize/max-age-is-the-callers]
edits:
  - in: engine/internal/core/cache
    replace: entry != nil && wanted.MaxAge != "" &&
    with: entry != nil &&
