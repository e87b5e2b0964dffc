fault: After a restart, a request whose answer is not in the status is sent again.
rule: HTTP-01
scenarios: [http/restart-during-request]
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
      if _, isKnown := built.Load(pod.Name); !isKnown && node.Type == api.NodeHTTP {
        node.RestartingPodUID, node.Phase = string(pod.UID), api.Pending
      }
      return isReplaced(node, pod)
