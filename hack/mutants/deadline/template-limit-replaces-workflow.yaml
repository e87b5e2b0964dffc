fault: A pod gets its template's activeDeadlineSeconds even when the workflow has less time left.
rule: DEADLINE-09
edits:
  - in: engine/internal/core
    replace: return byExecutor, earlier(workflow, own), err
    with: |
      if own.at.IsZero() {
        own = workflow
      }
      return byExecutor, own, err
