fault: Every finished workflow counts as a success.
rule: CRON-15
scenarios: [cron/stop-after-success]
edits:
  - in: engine/internal/cron
    replace: 'case phase == api.Succeeded: status.Succeeded++'
    with: |
      case phase.Finished():
        status.Succeeded++
