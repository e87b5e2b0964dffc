fault: A node that was run through templateRef also has a templateName, which names a template of the workflow's own.
rule: TEMPLATE-04
scenarios: [templates/template-ref-scope]
edits:
  - in: engine/internal/core/frame
    replace: var parents []*api.Node
    with: |
      if ref := c.Step.TemplateRef; ref != nil { step := *c.Step; step.Template = ref.Template; c.Step = &step }
      var parents []*api.Node
