fault: The creation time has only the commonest directives.
rule: STEPS-23
scenarios: [steps/creation-day-of-year]
edits:
  - in: engine/internal/core
    replace: |
      range slices.Concat(commonDirectives, furtherDirectives)
    with: |
      range commonDirectives
