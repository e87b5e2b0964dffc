fault: A resubmitted copy writes under the first workflow's keys.
rule: ARTIFACT-29
scenarios: [artifacts/resubmit]
edits:
  - in: engine/internal/pods
    replace: 'place = place.WithKey(key)'
    with: 'if first := r.Workflow.Labels[api.LabelResubmittedFrom]; first != "" { key = first + "/" + first }; place = place.WithKey(key)'
