fault: The workflow's hooks replace those of its WorkflowTemplate, even if it has none.
rule: TEMPLATE-01
scenarios: [hooks/from-workflow-template]
edits:
  - in: engine/internal/library
    replace: referenced.Hooks = maps.Clone(referenced.Hooks)
    with: referenced.Hooks = maps.Clone(own.Hooks)
