fault: An inline template's inputs give way to those around it.
rule: TEMPLATE-11
scenarios: [templates/inline-input-hides-outer]
edits:
  - in: engine/internal/core
    replace: |
      if inv.inputs != nil { addParameters(values, "inputs", inv.inputs.Parameters)
    with: |
      if inv.inputs != nil && inv.enclosing == nil { addParameters(values, "inputs", inv.inputs.Parameters)
