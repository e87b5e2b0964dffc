fault: A pod gets its template's activeDeadlineSeconds even when the workflow has less time left.
rule: DEADLINE-09
edits:
  - in: engine/internal/core/deadlines
    replace: return byExecutor, Earlier(workflow, own), err
    with: |
      if own.At.IsZero() {
        own = workflow
      }
      return byExecutor, own, err
