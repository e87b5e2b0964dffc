fault: The workflow's podMetadata wins over the template's labels.
rule: TEMPLATE-09
scenarios: [templates/pod-metadata]
edits:
  - in: engine/internal/pods
    replace: union(r.Spec.PodMetadata.Labels, template.Metadata.Labels)
    with: union(template.Metadata.Labels, r.Spec.PodMetadata.Labels)
