fault: A pod's name leaves out the name of its template.
rule: NODE-17
scenarios: [nodes/nested-templates]
edits:
  - in: engine/internal/api
    replace: prefix += "-" + template
    with: _ = template
