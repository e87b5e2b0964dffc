fault: A maxAge that cannot be read counts as none.
rule: MEMO-17
scenarios: [memoize/invalid-max-age]
edits:
  - in: engine/internal/core/cache
    replace: |
      return nil, fmt.Errorf("invalid maxAge: %w", err)
    with: wanted.MaxAge = ""
