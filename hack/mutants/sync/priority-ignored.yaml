fault: Waiting workflows are served by age alone.
rule: SYNC-07
edits:
  - in: engine/internal/core/locks
    replace: cmp.Compare(other.Priority, s.Priority),
    with: ""
