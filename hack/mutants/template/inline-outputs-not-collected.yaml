fault: The outputs of an inline template are not collected.
rule: TEMPLATE-06
scenarios: [templates/inline]
edits:
  - in: engine/internal/pods
    replace: plan.Outputs = append(plan.Outputs, output)
    with: if t.Name != "" { plan.Outputs = append(plan.Outputs, output) }
