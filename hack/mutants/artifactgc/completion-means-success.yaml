fault: OnWorkflowCompletion keeps the artifacts of a workflow that failed.
rule: ARTIFACTGC-02
scenarios: [artifact-gc/on-completion-of-every-attempt, artifact-gc/on-completion-after-terminate, artifact-gc/completion-after-manual-retry]
edits:
  - in: engine/internal/core
    replace: isOver := p.wf.Status.Phase.Finished() ||
    with: isOver := p.wf.Status.Phase == api.Succeeded ||
