fault: A failed deletion lets the Workflow go, and with it the record of what is left.
rule: ARTIFACTGC-06
scenarios: [artifact-gc/failed-deletion-keeps-the-workflow]
edits:
  - in: engine/internal/core/artifactgc
    replace: "|| c.failure != \"\" && !c.Policy.ForceFinalizerRemoval"
    with: "|| false"
