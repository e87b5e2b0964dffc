fault: A resubmitted copy keeps the original's list of claims.
rule: VOLUME-06
scenarios: [volumes/resubmit-gets-own-claim, volumes/memoized-copy-gets-own-claim]
edits:
  - in: engine/internal/action
    replace: |-
      delete(fresh.Annotations, api.AnnotationRun)
    with: |-
      delete(fresh.Annotations, api.AnnotationRun); fresh.Status.Claims = wf.Status.Claims
  - in: engine/internal/action
    replace: |-
      StoredTemplates: old.Status.StoredTemplates
    with: |-
      Claims: old.Status.Claims, StoredTemplates: old.Status.StoredTemplates
