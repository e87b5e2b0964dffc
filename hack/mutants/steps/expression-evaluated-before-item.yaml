fault: An expression in a loop's arguments is evaluated before the item is known, which counts as 0.
rule: STEPS-19
scenarios: [steps/expressions]
edits:
  - in: engine/internal/core/loops
    replace: instances := make([]Instance, len(items))
    with: |
      early := *step
      step, early.Arguments.Parameters = &early, slices.Clone(step.Arguments.Parameters)
      for i, argument := range early.Arguments.Parameters {
        if argument.Value != nil && strings.Contains(string(*argument.Value), "{{=") {
          early.Arguments.Parameters[i], _ = vars.SubstituteIn(scope.With(vars.Values{"item": "0"}), argument)
        }
      }
      instances := make([]Instance, len(items))
