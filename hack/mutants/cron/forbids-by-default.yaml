fault: With no policy, a tick waits for the last workflow.
rule: CRON-05
scenarios: [cron/allow-overlaps]
edits:
  - in: engine/internal/cron
    replace: 'p.spec.ConcurrencyPolicy == api.Forbid &&'
    with: 'p.spec.ConcurrencyPolicy != api.Allow && p.spec.ConcurrencyPolicy != api.Replace &&'
