fault: A manual retry also sends the requests that had succeeded.
rule: HTTP-10
scenarios: [http/manual-retry]
edits:
  - in: engine/internal/action
    replace: "inner.Phase.Unsuccessful() && !r.wasHandled(node, inner): r.redo(inner)"
    with: "inner.Type == api.NodeHTTP, inner.Phase.Unsuccessful() && !r.wasHandled(node, inner): r.redo(inner)"
