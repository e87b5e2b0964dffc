fault: A new schedule makes up for a tick from before the edit.
rule: CRON-18
scenarios: [cron/new-schedule-has-no-missed-ticks]
edits:
  - in: engine/internal/cron
    replace: 'later(created, p.in.Now.UTC().Truncate(time.Second))'
    with: 'created'
