fault: After a restart, an unfinished resource step starts over in a new pod.
rule: RESOURCE-08
scenarios: [resources/restart-during-wait]
embedded: true
edits:
  - in: engine/internal/core
    replace: // finalize serves a workflow
    with: var built sync.Map // finalize serves a workflow
  - in: engine/internal/core
    replace: addContainers(inv) p.pods.want(node.ID, pod)
    with: addContainers(inv); p.pods.want(node.ID, pod); built.Store(pod.Name, true)
  - in: engine/internal/core
    replace: return isReplaced(node, pod)
    with: |
      if _, isKnown := built.Load(pod.Name); !isKnown && node.Type == api.NodePod && pod.Spec.Containers[0].Image == p.in.TaskImage {
        node.RestartingPodUID, node.Phase = string(pod.UID), api.Pending
      }
      return isReplaced(node, pod)
