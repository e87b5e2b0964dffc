fault: An input's default cannot see the other inputs.
rule: STEPS-25
scenarios: [steps/default-reads-other-input]
edits:
  - in: engine/internal/core/params
    replace: scope := outer.With(others)
    with: scope := outer
