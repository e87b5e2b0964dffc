fault: Entries from before a restart do not count.
rule: MEMO-03
scenarios: [memoize/restart-loses-no-entry]
embedded: true
edits:
  - in: engine/internal/core/cache
    replace: var keyPattern =
    with: |
      var started = time.Now()
      var keyPattern =
  - in: engine/internal/core/cache
    replace: |
      } else if entry.NodeID == "" {
    with: |
      } else if entry.Created.Time.Before(started) {
