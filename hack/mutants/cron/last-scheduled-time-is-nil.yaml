fault: '`cronworkflow.lastScheduledTime` is never set.'
rule: CRON-13
scenarios: [cron/when-spaces-runs]
edits:
  - in: engine/internal/cron
    replace: 'own["lastScheduledTime"] = status.LastScheduledTime.UTC()'
    with: 'own["lastScheduledTime"] = nil'
