fault: A Failed pod succeeds if none of its containers shows a bad exit.
rule: FAULT-11
scenarios:
  - faults/node-lost-while-running
  - faults/node-lost-before-start
  - faults/evicted-by-node
embedded: true
edits:
  - in: engine/internal/pods
    replace: 'return api.Failed, "pod failed: main container did not complete successfully"'
    with: 'return api.Succeeded, ""'
  - in: engine/internal/pods
    replace: 'case pod.Status.Phase == corev1.PodFailed && pod.Status.Message != "":'
    with: 'case false:'
