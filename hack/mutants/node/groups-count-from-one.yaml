fault: Step groups are numbered from 1.
rule: NODE-03
scenarios: [nodes/nested-templates]
edits:
  - in: engine/internal/core/steps
    replace: f.Boundary.Name, i)
    with: f.Boundary.Name, i+1)
