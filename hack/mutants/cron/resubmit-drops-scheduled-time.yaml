fault: A resubmitted copy has no scheduled time.
rule: CRON-03
scenarios: [cron/scheduled-time-is-kept]
edits:
  - in: engine/internal/action
    replace: 'delete(fresh.Annotations, api.AnnotationRun)'
    with: |
      delete(fresh.Annotations, api.AnnotationRun)
      delete(fresh.Annotations, api.AnnotationScheduledTime)
