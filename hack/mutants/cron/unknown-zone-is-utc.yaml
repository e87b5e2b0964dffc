fault: An unknown time zone is taken for UTC.
rule: CRON-16
scenarios: [cron/invalid-time-zone]
edits:
  - in: engine/internal/cron
    replace: 'if err != nil || zone == time.Local {'
    with: |
      if err != nil {
        zone = time.UTC
      } else if zone == time.Local {
