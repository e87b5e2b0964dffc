fault: A resume with a node selector resumes every Suspend node.
rule: CONTROL-03
edits:
  - in: engine/internal/action
    replace: endSuspended(edited, options.NodeSelector,
    with: endSuspended(edited, "",
