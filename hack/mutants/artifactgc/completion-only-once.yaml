fault: A workflow that is retried by hand does not get its finalizer back.
rule: ARTIFACTGC-09
scenarios: [artifact-gc/completion-after-manual-retry]
edits:
  - in: engine/internal/core
    replace: if action.Kind != CreatePod || artifactgc.Holds(p.wf)
    with: if action.Kind != CreatePod || runOf(p.wf) > 0 || artifactgc.Holds(p.wf)
