fault: A resubmitted copy has none of the user's annotations.
rule: CONTROL-17
scenarios: [control/resubmit-runs-a-copy]
edits:
  - in: engine/internal/action
    replace: delete(fresh.Annotations, api.AnnotationRun)
    with: fresh.Annotations = nil
