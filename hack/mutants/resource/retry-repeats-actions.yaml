fault: A manual retry also runs the steps that had succeeded.
rule: RESOURCE-14
scenarios: [resources/manual-retry-keeps-what-was-made]
edits:
  - in: engine/internal/action
    replace: "inner.Phase.Unsuccessful() && !r.wasHandled(node, inner): r.redo(inner)"
    with: "inner.Type == api.NodePod, inner.Phase.Unsuccessful() && !r.wasHandled(node, inner): r.redo(inner)"
