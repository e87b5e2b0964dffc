fault: A global output keeps its first value.
rule: STEPS-14
scenarios: [steps/template-and-global-outputs]
edits:
  - in: engine/internal/core/params
    replace: existing.Value = output.Value
    with: continue
