fault: A finished workflow keeps its place under the controller's parallelism for as long as it has the finalizer.
rule: ARTIFACTGC-12
scenarios: [artifact-gc/finished-workflow-frees-its-turn]
edits:
  - in: engine/internal/core/locks
    replace: status.Phase == "" || status.Phase.Finished() || wf.DeletionTimestamp != nil
    with: status.Phase == "" || status.Phase.Finished() && len(wf.Finalizers) == 0 || wf.DeletionTimestamp != nil
