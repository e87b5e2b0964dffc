fault: An input that names a ConfigMap ignores its argument.
rule: STEPS-20
scenarios: [steps/parameters-from-config-map]
edits:
  - in: engine/internal/core/params
    replace: "*input = input.Given(argument)"
    with: "if input.IsFromConfigMap() { argument = nil }; *input = input.Given(argument)"
