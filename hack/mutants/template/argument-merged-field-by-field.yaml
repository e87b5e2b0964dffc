fault: An argument is merged field by field with the WorkflowTemplate's, whose value then hides the workflow's valueFrom.
rule: TEMPLATE-01
scenarios: [templates/argument-overrides-config-map]
edits:
  - in: engine/internal/library
    replace: referenced.Arguments.Parameters[i].Value, referenced.Arguments.Parameters[i].ValueFrom = nil, nil
    with: _ = i
