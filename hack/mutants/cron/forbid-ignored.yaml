fault: Forbid holds back a tick only beside two unfinished workflows.
rule: CRON-06
scenarios: [cron/forbid-skips-ticks]
edits:
  - in: engine/internal/cron
    replace: 'p.spec.ConcurrencyPolicy == api.Forbid && len(p.active) > 0 {'
    with: 'p.spec.ConcurrencyPolicy == api.Forbid && len(p.active) > 1 {'
