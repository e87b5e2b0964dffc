fault: A finished DAG records no outbound nodes.
rule: NODE-09
edits:
  - in: engine/internal/core/dag
    replace: d.Boundary.OutboundNodes = tree.IDs(
    with: _ = tree.IDs(
