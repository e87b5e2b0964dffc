fault: A deletion that shows only as an absence from a new list is ignored.
rule: FAULT-08
scenarios:
  - faults/holder-deleted-unseen
  - faults/pod-deleted-unseen
embedded: true
edits:
  - in: engine/internal/controller
    replace: 'object = missed.Obj'
    with: 'object = missed.Key'
