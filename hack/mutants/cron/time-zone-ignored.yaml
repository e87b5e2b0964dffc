fault: Every schedule is read in UTC.
rule: CRON-02
scenarios: [cron/time-zone]
edits:
  - in: engine/internal/cron
    replace: 'schedule.Location = zone'
    with: 'schedule.Location = time.UTC'
