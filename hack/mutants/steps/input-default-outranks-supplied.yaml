fault: When a suspension runs out, the default of the input of an output's name wins over the output's own.
rule: STEPS-21
scenarios: [steps/suspend-input-default]
edits:
  - in: engine/internal/core
    replace: cmp.Or(output.ValueFrom.Default, input.Default)
    with: cmp.Or(input.Default, output.ValueFrom.Default)
