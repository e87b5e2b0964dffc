fault: A template's parallelism is counted over all calls of it together.
rule: SYNC-02
scenarios: [sync/template-parallelism-is-per-call]
edits:
  - in: engine/internal/core
    replace: children[f.Boundary.ID] >=
    with: children[f.Boundary.TemplateName] >=
  - in: engine/internal/core
    replace: if p.active.children[node.BoundaryID]++;
    with: |
      if boundary := p.tree.Node(node.BoundaryID); boundary != nil { p.active.children[boundary.TemplateName]++ }
      if
