fault: continueOn.failed also excuses an Error, and the reverse.
rule: STEPS-03
edits:
  - in: engine/internal/core
    replace: interrupted || !plan.written.ContinueOn.Tolerates(node.Phase)
    with: interrupted || plan.written.ContinueOn == nil
