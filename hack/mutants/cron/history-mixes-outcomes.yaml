fault: The limit on failures counts every finished workflow.
rule: CRON-12
scenarios: [cron/history-counts-outcomes-apart]
edits:
  - in: engine/internal/cron
    replace: 'failuresKept), api.Phase.Unsuccessful)'
    with: 'failuresKept), api.Phase.Finished)'
