fault: A pod that already exists ends its node, even if it is the node's own.
rule: FAULT-07
scenarios:
  - faults/pod-watch-is-behind
embedded: true
edits:
  - in: engine/internal/controller
    replace: 'err == nil && !sameNode(stored, pod)'
    with: 'err == nil'
