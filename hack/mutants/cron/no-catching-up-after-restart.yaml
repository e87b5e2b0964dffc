fault: The starting deadline does not cover a tick from before the controller started.
rule: CRON-09
scenarios: [cron/down-within-deadline]
embedded: true
edits:
  - in: engine/internal/cron
    replace: '< float64(p.spec.StartingDeadlineSeconds)'
    with: '< float64(p.spec.StartingDeadlineSeconds) && tick.After(p.in.Up)'
