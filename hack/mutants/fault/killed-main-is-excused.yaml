fault: A main container that was killed is excused, as a sidecar is.
rule: FAULT-11
scenarios:
  - faults/main-container-killed
embedded: true
edits:
  - in: engine/internal/pods
    replace: 'case IsMain(pod, c.Name), !killed, !mainsEnded:'
    with: 'case !killed, !mainsEnded:'
