fault: A workflow no longer holds up a tick once its entrypoint has finished.
rule: CRON-06
scenarios: [cron/forbid-covers-backoff-and-exit-handler]
edits:
  - in: engine/internal/cron
    replace: 'p.spec.ConcurrencyPolicy == api.Forbid && len(p.active) > 0 {'
    with: 'p.spec.ConcurrencyPolicy == api.Forbid && len(p.active) > 0 && !p.active[0].Status.Nodes[p.active[0].Name].Phase.Finished() {'
