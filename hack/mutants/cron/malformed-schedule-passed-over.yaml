fault: A malformed schedule is left out, and the others run.
rule: CRON-16
scenarios: [cron/invalid-schedule]
edits:
  - in: engine/internal/cron
    replace: 'timezone != ""); err != nil {'
    with: 'timezone != ""); err != nil && i == 0 {'
