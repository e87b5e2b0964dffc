fault: The steps of a group run one after another.
rule: STEPS-01
scenarios: [steps/failure-waits-for-siblings]
edits:
  - in: engine/internal/core/steps
    replace: node := plan.Execute()
    with: |
      if !settled { break }
      node := plan.Execute()
