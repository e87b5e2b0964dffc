fault: Claims are deleted however the workflow ends, whatever the strategy.
rule: VOLUME-02
scenarios: [volumes/kept-after-failure, volumes/failed-exit-handler-keeps-claim, volumes/retry-finds-the-files]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      k.Workflow.Status.Phase == api.Succeeded || wanted.VolumeClaimGC.Strategy == api.OnWorkflowCompletion
    with: |-
      k.Workflow.Status.Phase.Finished()
