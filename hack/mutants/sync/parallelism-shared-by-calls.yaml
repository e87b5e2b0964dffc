fault: A template's parallelism is counted over all calls of it together.
rule: SYNC-02
scenarios: [sync/template-parallelism-is-per-call]
edits:
  - in: engine/internal/core
    replace: p.activity().children[f.boundary.ID]
    with: p.activity().children[f.boundary.TemplateName]
  - in: engine/internal/core
    replace: if p.active.children[node.BoundaryID]++;
    with: |
      if boundary := p.nodes[node.BoundaryID]; boundary != nil { p.active.children[boundary.TemplateName]++ }
      if
