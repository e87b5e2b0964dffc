fault: A memoized resubmit keeps only the work of pods.
rule: HTTP-11
scenarios: [http/memoized-resubmit]
edits:
  - in: engine/internal/action
    replace: if node.Type.HasPod() && node.Phase == api.Succeeded {
    with: if node.Type == api.NodeHTTP { node.Phase = api.Pending } else if node.Type.HasPod() && node.Phase == api.Succeeded {
