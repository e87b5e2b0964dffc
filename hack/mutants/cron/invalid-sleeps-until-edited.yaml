fault: A CronWorkflow that is invalid is not looked at again until it changes.
rule: CRON-17
scenarios: [cron/template-comes-later]
edits:
  - in: engine/internal/cron
    replace: 'p.spec.Suspend; !p.spec.Suspend {'
    with: 'p.spec.Suspend; !p.spec.Suspend && problem == nil {'
