fault: What a step saves after its Workflow was deleted is left in the store.
rule: ARTIFACTGC-03
scenarios: [artifact-gc/deleted-while-running]
edits:
  - in: engine/internal/core
    replace: outputs.Artifacts, node.Outputs = saved, &outputs
    with: _ = outputs
