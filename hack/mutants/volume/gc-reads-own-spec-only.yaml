fault: The strategy and the budget of a workflowTemplateRef are forgotten at the end.
rule: VOLUME-09
scenarios: [volumes/template-ref-brings-claims]
edits:
  - in: engine/internal/core
    replace: |-
      raw := p.wf.SpecInForce()
    with: |-
      raw := p.wf.Spec
