fault: A workflow gets the labels of workflowMetadata, but not its annotations.
rule: CRON-04
scenarios: [cron/workflow-metadata]
edits:
  - in: engine/internal/cron
    replace: 'Annotations: maps.Clone(given.Annotations), '
    with: ''
