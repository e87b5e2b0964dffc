fault: An input that names a ConfigMap ignores its argument.
rule: STEPS-20
scenarios: [steps/parameters-from-config-map]
edits:
  - in: engine/internal/core
    replace: if argument != nil { input.Value,
    with: if argument != nil && (input.ValueFrom == nil || input.ValueFrom.ConfigMapKeyRef == nil) { input.Value,
