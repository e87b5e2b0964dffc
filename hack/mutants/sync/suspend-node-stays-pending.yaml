fault: A Suspend node that waited for a lock stays Pending once it has it, so no resume finds it.
rule: SYNC-06
scenarios: [sync/suspend-template-after-waiting]
edits:
  - in: engine/internal/core
    replace: isNew := inv.open(api.Running)
    with: |
      isNew := inv.open(cmp.Or(inv.node, &api.Node{Phase: api.Running}).Phase)
