fault: A suspend template's duration counts from the workflow's start, not from its node's.
rule: CONTROL-02
scenarios: [control/suspend-node-ends-after-duration]
edits:
  - in: engine/internal/core
    replace: '!p.reached(node.StartedAt.Add(wait))'
    with: '!p.reached(p.wf.Status.StartedAt.Add(wait))'
