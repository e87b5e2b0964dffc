fault: Artifacts are collected once the entrypoint has ended, while the exit handler still runs.
rule: ARTIFACTGC-02
scenarios: [artifact-gc/on-completion-after-exit-handler]
edits:
  - in: engine/internal/core
    replace: isOver := p.wf.Status.Phase.Finished() ||
    with: isOver := p.wf.Status.Phase.Finished() || p.Tree.Named(p.wf.Name).Finished() ||
