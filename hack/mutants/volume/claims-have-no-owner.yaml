fault: Claims and budgets name the workflow without its UID, so the garbage collector leaves them.
rule: VOLUME-06
scenarios: [volumes/ttl-takes-kept-claim, volumes/delete-takes-claim-and-budget]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      Name: wf.Name, UID: wf.UID, Controller: new(true),
    with: |-
      Name: wf.Name, UID: "none",
  - in: engine/internal/core/volumes
    replace: |-
      return owner.UID == k.Workflow.UID
    with: |-
      return owner.Name == k.Workflow.Name
