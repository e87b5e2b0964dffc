fault: A singular semaphore is passed over.
rule: SYNC-14
scenarios: [sync/singular-semaphore]
edits:
  - in: engine/internal/api
    replace: append([]Semaphore{s.Semaphore}, s.Semaphores...)
    with: s.Semaphores
