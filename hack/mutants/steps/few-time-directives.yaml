fault: The creation time has only the commonest directives.
rule: STEPS-23
scenarios: [steps/creation-day-of-year]
edits:
  - in: engine/internal/core/params
    replace: range directives {
    with: range strings.Fields("a A b B d H I m M p s S y Y z Z") {
