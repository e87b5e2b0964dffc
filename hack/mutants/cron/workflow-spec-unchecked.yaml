fault: An invalid workflowSpec starts a workflow at each tick.
rule: CRON-16
scenarios: [cron/invalid-workflow-spec]
edits:
  - in: engine/internal/cron
    replace: 'problem = fmt.Errorf("spec.workflowSpec: %w", problem)'
    with: 'problem = nil'
