fault: An entry with no result is a hit for a call whose result is read.
rule: MEMO-16
scenarios: [memoize/result-read-only-later]
edits:
  - in: engine/internal/core
    replace: |
      Hit: entry != nil && !lacksResult
    with: |
      Hit: entry != nil
