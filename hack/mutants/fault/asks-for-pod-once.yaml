fault: A pod is asked for only in the pass that makes its node.
rule: FAULT-01
scenarios:
  - faults/restart-before-pod-create
embedded: true
edits:
  - in: engine/core
    replace: 'p.newPods[node.ID], p.podOrder = pod, append(p.podOrder, node.ID)'
    with: |
      if isNew {
        p.newPods[node.ID], p.podOrder = pod, append(p.podOrder, node.ID)
      }
