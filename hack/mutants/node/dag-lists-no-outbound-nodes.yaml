fault: A finished DAG records no outbound nodes.
rule: NODE-09
edits:
  - in: engine/internal/core
    replace: boundary.OutboundNodes = ids(ends)
    with: _ = ends
