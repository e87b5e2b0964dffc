fault: Replace leaves the unfinished workflows running.
rule: CRON-07
scenarios: [cron/replace-hands-over-mutex]
edits:
  - in: engine/internal/cron
    replace: 'p.act(Terminate, wf)'
    with: 'continue'
