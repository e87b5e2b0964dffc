fault: A semaphore admits one holder, whatever its ConfigMap says.
rule: SYNC-03
edits:
  - in: engine/core
    replace: len(holders) < l.limit
    with: len(holders) < min(l.limit, 1)
