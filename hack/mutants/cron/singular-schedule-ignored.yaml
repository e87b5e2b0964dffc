fault: The singular schedule is accepted, and never read.
rule: CRON-22
scenarios: [cron/singular-schedule]
edits:
  - in: engine/internal/cron
    replace: 'spec.Schedules = []string{spec.Schedule}'
    with: 'spec.Schedules = nil'
