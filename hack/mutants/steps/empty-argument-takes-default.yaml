fault: An empty argument counts as none, so the input's default applies.
rule: STEPS-11
scenarios: [steps/parameters]
edits:
  - in: engine/internal/core/params
    replace: "*input = input.Given(argument)"
    with: |
      if argument != nil && argument.Value != nil && *argument.Value == "" && input.Default != nil { argument = nil }; *input = input.Given(argument)
