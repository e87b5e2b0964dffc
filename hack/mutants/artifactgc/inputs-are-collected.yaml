fault: A step's inputs are collected with its outputs.
rule: ARTIFACTGC-05
scenarios: [artifact-gc/takes-only-its-outputs]
edits:
  - in: engine/internal/core/artifactgc
    replace: add(c.Nodes[id].OwnArtifacts(), c.Nodes[id])
    with: "add(c.Nodes[id].OwnArtifacts(), c.Nodes[id])\nif inputs := c.Nodes[id].Inputs; inputs != nil { add(inputs.Artifacts, nil) }"
