fault: '`suspend` has no effect.'
rule: CRON-08
scenarios:
  - cron/suspend-lets-workflow-finish
  - cron/resume-skips-missed-tick
edits:
  - in: engine/internal/cron
    replace: 'if spec.Schedule != "" {'
    with: 'if spec.Suspend = false; spec.Schedule != "" {'
