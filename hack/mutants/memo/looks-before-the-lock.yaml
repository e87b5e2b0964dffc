fault: The cache is read before the wait for a lock, and not after it.
rule: MEMO-11
scenarios: [memoize/waiters-for-a-lock-hit]
edits:
  - in: engine/internal/core
    replace: if holds, err := p.takeLocks(inv); !holds {
    with: |
      if hit, err := p.recall(inv); hit || err != nil { return err }
      if holds, err := p.takeLocks(inv); !holds {
