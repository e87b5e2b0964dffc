fault: A step's name is taken as it is written.
rule: STEPS-26
scenarios: [steps/name-from-parameter]
edits:
  - in: engine/internal/core
    replace: |
      inv.body.Named(scope.SubstituteIfPossible)
    with: |
      inv.body.Template
