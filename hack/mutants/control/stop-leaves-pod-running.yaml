fault: A shutdown fails a running pod's node, and never kills the pod.
rule: CONTROL-05
edits:
  - in: engine/internal/core
    replace: s.act(KillPod, pod)
    with: ""
