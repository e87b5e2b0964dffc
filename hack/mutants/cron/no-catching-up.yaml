fault: A tick that was held back or missed never starts a workflow.
rule: CRON-09
scenarios:
  - cron/deadline-covers-suspension
  - cron/deadline-covers-forbidden-tick
edits:
  - in: engine/internal/cron
    replace: '< float64(p.spec.StartingDeadlineSeconds)'
    with: '< 0'
