fault: A workflow that has been counted never becomes active again.
rule: CRON-06
scenarios: [cron/forbid-after-manual-retry]
edits:
  - in: engine/internal/cron
    replace: 'case !phase.Finished() && i < len(p.workflows) &&'
    with: 'case !phase.Finished() && slices.ContainsFunc(uncounted, isIt) && i < len(p.workflows) &&'
