fault: A Suspend node that waited for a lock stays Pending once it has it, so no resume finds it.
rule: SYNC-06
scenarios: [sync/suspend-template-after-waiting]
edits:
  - in: engine/internal/core
    replace: isNew := p.open(inv, api.NodeSuspend, api.Running)
    with: 'isNew := p.open(inv, api.NodeSuspend, cmp.Or(inv.node, &api.Node{Phase: api.Running}).Phase)'
