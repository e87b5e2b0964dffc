fault: A workflow that ends as Error is not counted.
rule: CRON-15
scenarios: [cron/stop-counts-errors]
edits:
  - in: engine/internal/cron
    replace: 'case phase.Unsuccessful():'
    with: 'case phase == api.Failed:'
