fault: A suspend template's duration counts from the workflow's start, not from its node's.
rule: CONTROL-02
scenarios: [control/suspend-node-ends-after-duration]
edits:
  - in: engine/internal/core
    replace: Reached(node.StartedAt.Add(wait))
    with: Reached(inv.Deadlines.StartedAt.Add(wait))
