fault: What a stopped step saved is looked up only at the collection, when its pod may be gone.
rule: ARTIFACTGC-02
scenarios: [artifact-gc/stopped-step-with-pod-gc]
edits:
  - in: engine/internal/core
    replace: if artifactgc.Holds(p.wf) { p.listLateArtifacts()
    with: if artifactgc.Holds(p.wf) && isOver { p.listLateArtifacts()
