fault: A manual retry with new parameters leaves the instances of the old list in the tree.
rule: CONTROL-14
edits:
  - in: engine/internal/action
    replace: r.variableLoops = variableLoops(wf)
    with: ""
