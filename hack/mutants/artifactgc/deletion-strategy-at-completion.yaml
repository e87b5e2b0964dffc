fault: OnWorkflowDeletion deletes as soon as the workflow has ended.
rule: ARTIFACTGC-03
scenarios: [artifact-gc/on-deletion-holds-the-workflow, artifact-gc/deletion-after-manual-retry]
edits:
  - in: engine/internal/core/artifactgc
    replace: settings.Strategy == api.CollectOnDeletion && c.Workflow.DeletionTimestamp == nil
    with: false
