fault: A hook that is an HTTP template succeeds without sending its request.
rule: HTTP-07
scenarios: [http/hooks-and-exit-handler]
edits:
  - in: engine/internal/core
    replace: "isNew := inv.open(api.Pending)"
    with: "isNew := inv.open(api.Pending); if inv.body.HTTP != nil && inv.Flag.Hooked { inv.Tree.Finish(inv.node, api.Succeeded, \"\"); return nil }"
