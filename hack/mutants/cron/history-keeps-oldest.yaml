fault: A history limit deletes the newest workflows.
rule: CRON-12
scenarios: [cron/history-limit]
edits:
  - in: engine/internal/cron
    replace: 'a.Status.FinishedAt.Compare(b.Status.FinishedAt.Time)'
    with: 'b.Status.FinishedAt.Compare(a.Status.FinishedAt.Time)'
