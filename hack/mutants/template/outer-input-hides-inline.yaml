fault: An inline template's inputs give way to those around it.
rule: TEMPLATE-11
scenarios: [templates/inline-input-hides-outer]
edits:
  - in: engine/internal/core
    replace: if inv.inputs != nil { params.Add(
    with: if inv.inputs != nil && inv.Enclosing == nil { params.Add(
