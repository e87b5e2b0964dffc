fault: The scheduled time is when the workflow was created, also for a tick that is made up for.
rule: CRON-03
scenarios: [cron/deadline-covers-suspension]
edits:
  - in: engine/internal/cron
    replace: 'tick.UTC().Format(time.RFC3339)'
    with: 'p.in.Now.UTC().Format(time.RFC3339)'
