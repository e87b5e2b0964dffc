fault: maxDuration is looked at only from the second attempt on, so one retry always starts.
rule: DEADLINE-05
scenarios: [deadlines/max-duration-spares-first-attempt, deadlines/max-duration-counts-pending-time]
edits:
  - in: engine/internal/core/retry
    replace: cutoff, err := maxDurationEnd(b, s.Attempts[0])
    with: cutoff, err := maxDurationEnd(b, s.Attempts[0]); if len(s.Attempts) == 1 { cutoff = time.Time{} }
