fault: A schedule that has no tick leaves the CronWorkflow with none.
rule: CRON-20
scenarios: [cron/schedule-that-never-comes]
embedded: true
edits:
  - in: engine/internal/cron
    replace: 'if tick := nextIn(*calendar, after); !tick.IsZero() {'
    with: 'if tick := nextIn(*calendar, after); true {'
