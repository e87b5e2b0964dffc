fault: When the pod of a containerSet is lost, its containers' nodes are left unfinished.
rule: NODE-20
edits:
  - in: engine/internal/core/tree
    replace: t.Finish(container, phase, message)
    with: _ = container
