fault: An entry is a hit at any age.
rule: MEMO-04
scenarios: [memoize/max-age, memoize/max-age-is-the-callers]
edits:
  - in: engine/internal/core/cache
    replace: c.log.Now.Sub(entry.Created.Time) > maxAge
    with: maxAge < 0
