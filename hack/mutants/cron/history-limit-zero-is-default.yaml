fault: A history limit of zero is taken for none.
rule: CRON-12
scenarios: [cron/history-limit-zero]
edits:
  - in: engine/internal/cron
    replace: '*limit < 0'
    with: '*limit <= 0'
