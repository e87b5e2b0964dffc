fault: The root's display name is that of its template.
rule: NODE-01
scenarios: [nodes/single-pod]
edits:
  - in: engine/internal/core/tree
    replace: t.copies[node.ID] = node
    with: |
      if node.Name == t.workflow { node.DisplayName = node.TemplateName }
      t.copies[node.ID] = node
