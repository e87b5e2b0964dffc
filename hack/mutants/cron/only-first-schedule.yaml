fault: Only the first of the schedules counts.
rule: CRON-01
scenarios: [cron/several-schedules]
edits:
  - in: engine/internal/cron
    replace: 'for i, text := range schedules {'
    with: 'for i, text := range schedules[:1] {'
