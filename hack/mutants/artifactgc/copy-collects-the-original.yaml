fault: A memoized copy collects the artifacts of the steps that it skipped, which are the original's.
rule: ARTIFACTGC-10
scenarios: [artifact-gc/memoized-copy-leaves-the-original]
edits:
  - in: engine/internal/api
    replace: if n.Type != NodePod || n.Outputs == nil
    with: if n.Type != NodePod && n.Type != NodeSkipped || n.Outputs == nil
