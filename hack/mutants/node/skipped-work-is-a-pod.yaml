fault: A step or task that is skipped or omitted has the type Pod.
rule: NODE-05
scenarios: [nodes/nested-templates, dag/depends-on-each-result]
edits:
  - in: engine/internal/core/frame
    replace: c.Tree.Finish(c.Add(api.NodeSkipped,
    with: c.Tree.Finish(c.Add(api.NodePod,
