fault: continueOn.failed also excuses an Error, and the reverse.
rule: STEPS-03
edits:
  - in: engine/core
    replace: |
      !plan.written.ContinueOn.Tolerates(node.Phase)
    with: plan.written.ContinueOn == (api.ContinueOn{})
