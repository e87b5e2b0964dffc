fault: A manual retry discards the Pod node of a containerSet, and keeps its Container nodes.
rule: CONTROL-13
scenarios: [control/retry-container-set]
edits:
  - in: engine/internal/action
    replace: if r.removed[node.ID] { return }
    with: if r.removed[node.ID] || node.Type == api.NodeContainer { return }
