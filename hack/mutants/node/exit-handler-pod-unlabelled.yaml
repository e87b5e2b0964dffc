fault: A pod of the exit handler lacks the label that says so.
rule: NODE-18
scenarios: [nodes/nested-templates]
edits:
  - in: engine/internal/pods
    replace: meta.Labels[api.LabelOnExit] = "true"
    with: delete(meta.Labels, api.LabelOnExit)
