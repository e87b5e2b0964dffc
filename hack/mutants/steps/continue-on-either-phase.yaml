fault: continueOn.failed also excuses an Error, and the reverse.
rule: STEPS-03
edits:
  - in: engine/internal/core/steps
    replace: interrupted || !excused
    with: interrupted || plan.Written.ContinueOn == nil
