fault: An input's default cannot see the other inputs.
rule: STEPS-25
scenarios: [steps/default-reads-other-input]
edits:
  - in: engine/internal/core
    replace: |
      scope := p.scopeOf(inv).With(others)
    with: |
      scope := p.scopeOf(inv)
