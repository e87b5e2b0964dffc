fault: A shutdown fails a running pod's node, and never kills the pod.
rule: CONTROL-05
edits:
  - in: engine/core
    replace: p.act(KillPod, pod)
    with: ""
