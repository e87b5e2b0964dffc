fault: A semaphore admits one holder, whatever its ConfigMap says.
rule: SYNC-03
edits:
  - in: engine/internal/core/locks
    replace: first && len(holders) < l.Limit
    with: first && len(holders) < min(l.Limit, 1)
