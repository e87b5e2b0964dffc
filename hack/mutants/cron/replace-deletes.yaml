fault: Replace deletes the unfinished workflows.
rule: CRON-07
scenarios: [cron/replace-terminates]
edits:
  - in: engine/internal/cron
    replace: 'p.act(Terminate, wf)'
    with: 'p.act(Delete, wf)'
