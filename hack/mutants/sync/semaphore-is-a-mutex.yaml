fault: A semaphore admits one holder, whatever its ConfigMap says.
rule: SYNC-03
edits:
  - in: engine/internal/core
    replace: first && len(holders) < l.limit
    with: first && len(holders) < min(l.limit, 1)
