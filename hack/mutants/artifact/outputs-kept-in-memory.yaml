fault: Only the controller that created a pod knows which artifacts it saves.
rule: ARTIFACT-13
scenarios: [artifacts/restart-during-upload]
embedded: true
edits:
  - in: engine/internal/core
    replace: // finalize serves a workflow
    with: var built sync.Map // finalize serves a workflow
  - in: engine/internal/core
    replace: addContainers(inv) p.pods.want(node.ID, pod)
    with: addContainers(inv); p.pods.want(node.ID, pod); built.Store(pod.Name, true)
  - in: engine/internal/core
    replace: saved, err := pods.Saved(pod)
    with: saved, err := pods.Saved(pod); if _, isKnown := built.Load(pod.Name); !isKnown { saved = nil }
