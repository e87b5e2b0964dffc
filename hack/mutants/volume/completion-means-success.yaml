fault: OnWorkflowCompletion is taken for OnWorkflowSuccess.
rule: VOLUME-03
scenarios: [volumes/deleted-after-failure, volumes/deleted-after-error, volumes/deleted-after-shutdown, volumes/deleted-after-deadline]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      k.Workflow.Status.Phase == api.Succeeded || wanted.VolumeClaimGC.Strategy == api.OnWorkflowCompletion
    with: |-
      k.Workflow.Status.Phase == api.Succeeded
