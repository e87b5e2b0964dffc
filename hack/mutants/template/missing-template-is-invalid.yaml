fault: A workflow whose workflowTemplateRef names nothing is Failed, not Error.
rule: TEMPLATE-05
scenarios: [templates/missing-reference]
edits:
  - in: engine/internal/core
    replace: |
      &startError{fmt.Sprintf("%s.%s %q not found", resource, api.Group, ref.Name)}
    with: fmt.Errorf("%s.%s %q not found", resource, api.Group, ref.Name)
