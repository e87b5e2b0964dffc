fault: A missed tick starts its workflow however late it is.
rule: CRON-10
scenarios:
  - cron/deadline-has-passed
  - cron/resume-skips-missed-tick
edits:
  - in: engine/internal/cron
    replace: '< float64(p.spec.StartingDeadlineSeconds)'
    with: '>= 0'
