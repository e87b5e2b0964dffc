fault: Only the first of several mutexes is taken.
rule: SYNC-04
edits:
  - in: engine/internal/core/locks
    replace: range sync.Mutexes {
    with: range sync.Mutexes[:min(len(sync.Mutexes), 1)] {
