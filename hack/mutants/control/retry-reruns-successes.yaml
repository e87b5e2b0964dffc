fault: A manual retry also runs again the retried steps that had succeeded.
rule: CONTROL-14
edits:
  - in: engine/internal/action
    replace: case node.Type == api.NodeRetry, r.enclosing[inner.Name],
    with: case node.Type == api.NodeRetry, inner.Type == api.NodeRetry, r.enclosing[inner.Name],
