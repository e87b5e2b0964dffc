fault: Each manual retry gets claims under new names, which need room of their own and are empty.
rule: VOLUME-05
scenarios: [volumes/retry-under-full-quota, volumes/retry-finds-the-files]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      claimRef(k.Workflow.Name + "-" + template.Name)
    with: |-
      claimRef(k.Workflow.Name + "-" + template.Name + k.Workflow.Annotations[api.AnnotationRun])
